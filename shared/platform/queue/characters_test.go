package queue_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/shared/platform/queue"
)

// The emulators take any character. SQS refuses these, so their order would never land.
func TestBodiesHoldOnlyCharactersThatSQSAccepts(t *testing.T) {
	odd := attempt(sale, "\x00\x1f\ufffe\uffff")
	body := queue.Encode(odd)
	assert.NotRegexp(t, `[^\t\n\r\x{20}-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}]`, body)
	assertDecodes(t, body, odd)
}
