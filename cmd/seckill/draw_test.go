package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The hash and the tickets are sha256sum's and openssl's, by the commands in docs/guides/fair-line.md.
func TestDrawRecomputesTicketsFromTheSeed(t *testing.T) {
	command := drawCommand{Seed: " C0FFEE\n", SeedHash: "fb0288872031fc4818c03a7253bd3a78de192d05e6bccd09ceabeda65b4d7c6f"}
	var out strings.Builder
	require.NoError(t, command.run(strings.NewReader("ann\r\n\nbob\n梅\nann\n"), &out))
	assert.Equal(t, "0561e27dc8c57f3c3a26f95eb4c01e9c ann\n0a54c43eb7fc56e92799f499a62837a4 梅\n0b04ad301d9789f9a711d793d635fcd6 bob\n", out.String())

	require.ErrorContains(t, command.run(strings.NewReader(""), &out), "no buyer")
	command.Seed, command.Buyers = "decaf", []string{"ann"}
	require.ErrorContains(t, command.run(nil, &out), "not the seed")
}
