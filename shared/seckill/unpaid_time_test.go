package seckill_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/seckill"
)

func TestUnpaidTimeIsTheShareOfTheFirstPaymentWindow(t *testing.T) {
	const window, wholeWindow = 30 * time.Minute, seckill.MaxUnpaidTime / 3
	placedAt := time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)
	unpaid := seckill.Order{Status: seckill.StatusPendingPayment, CreatedAt: placedAt, PayBy: placedAt.Add(window)}
	extended, err := unpaid.Extend(placedAt.Add(2*window), placedAt)
	require.NoError(t, err)
	extended, err = extended.Extend(placedAt.Add(10*window), placedAt)
	require.NoError(t, err)
	cancelled := func(order seckill.Order, after time.Duration) seckill.Order {
		order, err := order.Cancel(placedAt.Add(after))
		require.NoError(t, err)
		return order
	}
	for name, test := range map[string]struct {
		order seckill.Order
		want  int64
	}{
		"still unpaid":                 {unpaid, 0},
		"cancelled halfway":            {cancelled(unpaid, window/2), wholeWindow / 2},
		"cancelled at once":            {cancelled(unpaid, 0), wholeWindow / 100},
		"by a clock that is behind":    {cancelled(unpaid, -time.Second), wholeWindow / 100},
		"expired late":                 {unpaid.Expire(placedAt.Add(2 * window)), wholeWindow},
		"extended, cancelled halfway":  {cancelled(extended, window/2), wholeWindow / 2},
		"extended, cancelled far past": {cancelled(extended, 9*window), wholeWindow},
	} {
		assert.Equal(t, test.want, test.order.UnpaidTime(), name)
	}
}
