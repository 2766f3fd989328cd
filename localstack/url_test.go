package localstack

import (
	"net"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheStacksAddressCanBeOpened(t *testing.T) {
	for asked, want := range map[string]string{
		":9000": "http://127.0.0.1:9000", "0.0.0.0:9000": "http://127.0.0.1:9000", "[::]:0": "http://127.0.0.1:9000",
		"localhost:9000": "http://localhost:9000", "[::1]:0": "http://[::1]:9000",
	} {
		assert.Equal(t, want, urlOf(asked, &net.TCPAddr{Port: 9000}), asked)
	}
}
