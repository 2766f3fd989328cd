package webhooks

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/seckill"
)

func TestADeliveryIsRetriedForADay(t *testing.T) {
	created := time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		delivery := NewDelivery("webhook", seckill.Event{ID: "event"}, created)
		var attempts []time.Duration
		for delivery.Status == DeliveryPending {
			now := delivery.NextAttemptAt
			require.True(t, delivery.Due(now))
			require.False(t, delivery.Due(now.Add(-time.Millisecond)))
			attempts = append(attempts, now.Sub(created))
			delivery = delivery.Attempted(false, "HTTP 500", random, now)
		}
		assert.Equal(t, DeliveryFailed, delivery.Status)
		assert.Less(t, attempts[2], 10*time.Second)
		assert.Equal(t, 24*time.Hour, attempts[len(attempts)-1])
		assert.InDelta(t, 15.5, delivery.Attempts, 0.5)
	}
}
