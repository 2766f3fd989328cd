package scenario

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/ledger/ledgertest"
	"seckill/shared/notify/webhooks"
	"seckill/shared/seckill"
)

// otherStore and interruptedStore are other and interrupted for the items of webhooks.
func (r *race) otherStore() *webhooks.Store { return webhooks.NewStore(r.Host("AdminFunction")) }

func (r *race) interruptedStore(meanwhile func()) *webhooks.Store {
	return webhooks.NewStore(r.interruptedHost(meanwhile))
}

// addWebhook adds one that is never called, since no function runs in a race.
func (r *race) addWebhook(store *webhooks.Store, id string) {
	_, err := store.CreateWebhook(r.t.Context(), seckill.IdempotencyKey{ID: id}, webhooks.KeyedWebhook{Webhook: webhooks.Webhook{ID: id}})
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
	r.addWebhook(r.interruptedStore(func() { r.addWebhook(r.otherStore(), "second") }), "first")
	all, err := r.otherStore().Webhooks(t.Context())
	require.NoError(t, err)
	assert.Len(t, all, 2)
}

func TestOnlyOneInstanceGetsAWorkersLease(t *testing.T) {
	r := startRace(t)
	take := func(store *webhooks.Store) (taken bool) {
		_, err := store.UpdateWorker(t.Context(), "webhook", 0, time.Now(), func(worker *webhooks.Worker) (bool, error) {
			taken = worker.BusyUntil.IsZero()
			worker.BusyUntil = time.Now().Add(time.Minute)
			return taken, nil
		})
		require.NoError(t, err)
		return taken
	}
	assert.False(t, take(r.interruptedStore(func() { assert.True(t, take(r.otherStore())) })))
}

func TestAnAttemptsResultUndoesNoReplay(t *testing.T) {
	r := startRace(t)
	ctx, now := t.Context(), time.Now()
	event := seckill.NewEvent(seckill.EventSaleEnded, "sale", fields{}, now)
	record := webhooks.DeliveryRecord{Delivery: webhooks.NewDelivery("webhook", event, now), Event: event}
	require.NoError(t, r.otherStore().SaveDelivery(ctx, record))
	first := r.interruptedStore(func() {
		_, err := r.otherStore().Replay(ctx, "webhook", []string{event.ID}, now)
		require.NoError(t, err)
	})
	record.Delivery = record.Delivery.GiveUp()
	require.NoError(t, first.SaveDelivery(ctx, record))
	stored, err := r.otherStore().Delivery(ctx, "webhook", event.ID)
	require.NoError(t, err)
	assert.Equal(t, webhooks.DeliveryPending, stored.Delivery.Status)
}

func TestASaleIsNotAnnouncedSoldOutIfAUnitComesBackMeanwhile(t *testing.T) {
	r := startRace(t)
	sale := r.sale(1, 1)
	order := r.buy(r.other, sale, "ann", 1)
	r.announceSoldOut(sale, func() { ledgertest.Cancel(t, r.other, order) })
	assert.False(t, r.announced(seckill.EventSaleSoldOut, sale))
}

func TestASaleIsNotAnnouncedSoldOutIfAUnitGoesToAnUnpaidOrderMeanwhile(t *testing.T) {
	r := startRace(t)
	sale := r.sale(1, 1)
	order := r.buy(r.other, sale, "ann", 1)
	r.announceSoldOut(sale, func() {
		ledgertest.Cancel(t, r.other, order)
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
	r.addWebhook(r.otherStore(), "webhook")
	dispatcher := webhooks.NewDispatcher(r.Host("AdminFunction"), r.other)
	fanOut := func() (outboxes int) {
		for outbox, err := range r.other.DueOutboxes(ctx, afterTheEnd) {
			require.NoError(t, err)
			require.NoError(t, dispatcher.FanOut(ctx, outbox.ID))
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
