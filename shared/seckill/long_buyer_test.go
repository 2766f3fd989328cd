package seckill_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"seckill/shared/seckill"
)

func TestATurnOfTheLongestBuyerIDsFitsOneItem(t *testing.T) {
	// DynamoDB's 400 KB, less room for the sale's own text and the rest of the item.
	const maxBytes = 350 << 10
	called := make([]seckill.Entrant, 10_000)
	for i := range called {
		// JSON writes this character in six bytes, and none in more.
		called[i].Buyer = strings.Repeat("<", seckill.MaxBuyerChars)
	}
	line, sale := seckill.Line{Turns: make([]seckill.Turn, 1)}, seckill.Sale{Offer: seckill.Offer{ID: seckill.NewSaleID("", "key")}}
	assert.Less(t, len(line.TurnEvent(sale, seckill.Supply{}, "", called, time.Now()).Data), maxBytes)
}
