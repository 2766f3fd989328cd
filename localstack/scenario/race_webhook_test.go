package scenario

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/ledger"
	"seckill/shared/seckill"
)

// addWebhook adds one that is never called, since no function runs in a race.
func (r *race) addWebhook(l *ledger.Ledger, id string) {
	_, err := l.CreateWebhook(r.t.Context(), seckill.IdempotencyKey{ID: id}, seckill.KeyedWebhook{Webhook: seckill.Webhook{ID: id}})
	require.NoError(r.t, err)
}

func (r *race) announced(kind seckill.EventType, id seckill.SaleID) bool {
	waiting, err := r.other.Unannounced(r.t.Context(), kind, []seckill.Sale{{Offer: seckill.Offer{ID: id}}})
	require.NoError(r.t, err)
	return len(waiting) == 0
}

// announceSoldOut reads the sale and its stock, and lets meanwhile run before the event is committed.
func (r *race) announceSoldOut(id seckill.SaleID, meanwhile func()) {
	sale, err := r.other.Sale(r.t.Context(), id)
	require.NoError(r.t, err)
	stock, err := r.other.Stock(r.t.Context(), sale)
	require.NoError(r.t, err)
	require.NoError(r.t, r.interrupted(meanwhile).AnnounceSoldOut(r.t.Context(), sale, stock, time.Now()))
}

func TestTwoWebhooksAddedAtOnceAreBothKept(t *testing.T) {
	r := startRace(t)
	r.addWebhook(r.interrupted(func() { r.addWebhook(r.other, "second") }), "first")
	webhooks, err := r.other.Webhooks(t.Context())
	require.NoError(t, err)
	assert.Len(t, webhooks, 2)
}

func TestOnlyOneInstanceGetsACouriersTurn(t *testing.T) {
	r := startRace(t)
	take := func(l *ledger.Ledger) (taken bool) {
		require.NoError(t, l.UpdateCourier(t.Context(), "webhook", 0, time.Now(), func(courier *ledger.Courier) (bool, error) {
			taken = courier.BusyUntil.IsZero()
			courier.BusyUntil = time.Now().Add(time.Minute)
			return taken, nil
		}))
		return taken
	}
	assert.False(t, take(r.interrupted(func() { assert.True(t, take(r.other)) })))
}

func TestAnAttemptsResultUndoesNoReplay(t *testing.T) {
	r := startRace(t)
	ctx, now := t.Context(), time.Now()
	event := seckill.NewEvent(seckill.EventSaleEnded, "sale", fields{}, now)
	parcel := ledger.Parcel{Delivery: seckill.NewDelivery("webhook", event, now), Event: event}
	require.NoError(t, r.other.SaveParcel(ctx, parcel))
	first := r.interrupted(func() {
		_, err := r.other.Replay(ctx, "webhook", []string{event.ID}, now)
		require.NoError(t, err)
	})
	parcel.Delivery = parcel.Delivery.GiveUp()
	require.NoError(t, first.SaveParcel(ctx, parcel))
	stored, err := r.other.Parcel(ctx, "webhook", event.ID)
	require.NoError(t, err)
	assert.Equal(t, seckill.DeliveryPending, stored.Delivery.Status)
}

func TestASaleIsNotAnnouncedSoldOutIfAUnitComesBackMeanwhile(t *testing.T) {
	r := startRace(t)
	sale := r.sale(1, 1)
	order := r.buy(r.other, sale, "ann", 1)
	r.announceSoldOut(sale, func() { cancelIn(t, r.other, order) })
	assert.False(t, r.announced(seckill.EventSaleSoldOut, sale))
}

func TestASaleIsNotAnnouncedSoldOutIfAUnitGoesToAnUnpaidOrderMeanwhile(t *testing.T) {
	r := startRace(t)
	sale := r.sale(1, 1)
	order := r.buy(r.other, sale, "ann", 1)
	r.announceSoldOut(sale, func() {
		cancelIn(t, r.other, order)
		r.buy(r.other, sale, "bob", 1)
	})
	assert.False(t, r.announced(seckill.EventSaleSoldOut, sale))
	r.announceSoldOut(sale, func() {})
	assert.True(t, r.announced(seckill.EventSaleSoldOut, sale), "undisturbed, the same call does announce it")
}

func TestASaleThatIsExtendedMeanwhileIsNotAnnouncedAsEnded(t *testing.T) {
	r := startRace(t)
	sale, afterTheEnd := r.sale(1, 1), time.Now().Add(2*time.Hour)
	first := r.interrupted(func() { r.edit(r.other, sale, seckill.SalePatch{EndsAt: new(afterTheEnd.Add(time.Hour))}) })
	require.NoError(t, first.AnnounceEnd(t.Context(), sale, afterTheEnd))
	assert.False(t, r.announced(seckill.EventSaleEnded, sale))
}

func TestTwoRunsAtOnceAnnounceASalesEndOnce(t *testing.T) {
	r := startRace(t)
	ctx, sale, afterTheEnd := t.Context(), r.sale(1, 1), time.Now().Add(2*time.Hour)
	r.addWebhook(r.other, "webhook")
	fanOut := func() (outboxes int) {
		for outbox, err := range r.other.DueOutboxes(ctx, afterTheEnd) {
			require.NoError(t, err)
			require.NoError(t, r.other.FanOut(ctx, outbox.ID, afterTheEnd))
			outboxes++
		}
		return outboxes
	}
	first := r.interrupted(func() {
		require.NoError(t, r.other.AnnounceEnd(ctx, sale, afterTheEnd))
		require.Equal(t, 1, fanOut())
	})
	require.NoError(t, first.AnnounceEnd(ctx, sale, afterTheEnd))
	assert.Zero(t, fanOut())
}
