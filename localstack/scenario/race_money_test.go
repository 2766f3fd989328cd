package scenario

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/ledger"
	"seckill/shared/payments/stripe"
	"seckill/shared/platform"
	"seckill/shared/seckill"
)

func (r *race) credit(l *ledger.Ledger, key, entry string, amount int64) error {
	_, err := l.Credit(r.t.Context(), seckill.IdempotencyKey{ID: key}, "ann", seckill.Entry{ID: entry, Amount: amount, Currency: "USD", CreatedAt: time.Now()})
	return err
}

func (r *race) balance() int64 {
	account, err := r.other.Account(r.t.Context(), "ann")
	require.NoError(r.t, err)
	return account.Balance
}

func TestTwoCreditsAtOnceBothCount(t *testing.T) {
	r := startRace(t)
	first := r.interrupted(func() { require.NoError(t, r.credit(r.other, "second", "second", 20)) })
	require.NoError(t, r.credit(first, "first", "first", 100))
	assert.EqualValues(t, 120, r.balance())
}

func TestAnEntryIsNeverPostedTwice(t *testing.T) {
	r := startRace(t)
	first := r.interrupted(func() { require.NoError(t, r.credit(r.other, "second", "one entry", 20)) })
	require.Error(t, r.credit(first, "first", "one entry", 100))
	assert.EqualValues(t, 20, r.balance())
}

func TestOnlyOneOfTwoCallersGetsAProvidersLastCall(t *testing.T) {
	r := startRace(t)
	window := time.Now()
	take := func(host *platform.Host) bool {
		taken, err := stripe.NewCallCounter(host).Take(t.Context(), "stripe", window, 1)
		require.NoError(t, err)
		return taken
	}
	assert.False(t, take(r.interruptedHost(func() { assert.True(t, take(r.Host("OrdersFunction"))) })))
}

func TestATopUpThatIsPaidMeanwhileIsNotMarkedAsExpired(t *testing.T) {
	r := startRace(t)
	ctx, now := t.Context(), time.Now()
	topUp, err := seckill.NewTopUp("top-up", "ann", seckill.TopUpRequest{Amount: 500}, "USD", now)
	require.NoError(t, err)
	_, err = r.other.CreateTopUp(ctx, topUp.WithCheckout(seckill.Session{ID: "session"}))
	require.NoError(t, err)
	hear := func(l *ledger.Ledger, status seckill.PaymentStatus) {
		_, err := l.UpdateTopUp(ctx, topUp.ID, now, func(topUp seckill.TopUp) seckill.TopUp {
			return topUp.ApplySession(seckill.Session{ID: "session", Status: status, Amount: 500})
		})
		require.NoError(t, err)
	}
	hear(r.interrupted(func() { hear(r.other, seckill.PaymentSucceeded) }), seckill.PaymentExpired)
	stored, err := r.other.TopUp(ctx, topUp.ID)
	require.NoError(t, err)
	assert.Equal(t, seckill.PaymentSucceeded, stored.Status)
	assert.EqualValues(t, 500, r.balance())
}
