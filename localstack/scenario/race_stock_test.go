package scenario

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/ledger"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/line"
	"seckill/shared/platform"
	"seckill/shared/seckill"
)

func (r *race) sale(stock, limit int64) seckill.SaleID {
	return ledgertest.StoreSale(r.t, r.other, ledgertest.OpenSale(r.t, "seed", "", stock, limit)).ID
}

func (r *race) buy(l *ledger.Ledger, sale seckill.SaleID, buyer string, quantity int64) seckill.Order {
	return ledgertest.Place(r.t, l, ledgertest.Attempt(sale, buyer, "key", quantity))[0]
}

func (r *race) restock(l *ledger.Ledger, sale seckill.SaleID, delta int64) error {
	_, err := l.Restock(r.t.Context(), seckill.IdempotencyKey{ID: "restock"}, sale, delta, time.Now(), func(seckill.Sale) error { return nil })
	return err
}

func (r *race) edit(l *ledger.Ledger, id seckill.SaleID, patch seckill.SalePatch) seckill.Sale {
	sale, err := l.EditSale(r.t.Context(), id, func(sale seckill.Sale) (seckill.Sale, error) { return sale.Edit(patch, time.Now()) })
	require.NoError(r.t, err)
	return sale
}

func TestASaleThatGetsAnOrderWhileItIsDeletedStays(t *testing.T) {
	r := startRace(t)
	sale := r.sale(5, 1)
	_, err := r.interrupted(func() { r.buy(r.other, sale, "ann", 1) }).DeleteSale(t.Context(), sale, time.Now())
	require.ErrorIs(t, err, seckill.ErrSaleHasOrders)
	assert.Equal(t, seckill.Shard{Available: 4, Placed: 1}, ledgertest.Stock(t, r.other, sale))
}

func TestTwoEditsOfASaleBothCount(t *testing.T) {
	r := startRace(t)
	sale := r.sale(5, 1)
	first := r.interrupted(func() { r.edit(r.other, sale, seckill.SalePatch{Name: new("Renamed")}) })
	edited := r.edit(first, sale, seckill.SalePatch{SaleOptions: seckill.SaleOptions{Paused: new(true)}})
	assert.Equal(t, "Renamed", edited.Name)
	assert.True(t, edited.Paused)
}

func TestAnOrderThatIsCancelledTwiceAtOnceReturnsItsUnitOnce(t *testing.T) {
	r := startRace(t)
	sale := r.sale(1, 1)
	order := r.buy(r.other, sale, "ann", 1)
	ledgertest.Cancel(t, r.interrupted(func() { ledgertest.Cancel(t, r.other, order) }), order)
	assert.Equal(t, seckill.Shard{Available: 1, Placed: 1, Returned: 1}, ledgertest.Stock(t, r.other, sale))
}

func TestTwoOrdersOfOneBuyerAtOnceKeepTheLimit(t *testing.T) {
	r := startRace(t)
	sale := r.sale(5, 1)
	first := r.interrupted(func() { ledgertest.Place(t, r.other, ledgertest.Attempt(sale, "ann", "another key", 1)) })
	assert.Equal(t, seckill.CodeLimitReached, r.buy(first, sale, "ann", 1).Reason)
}

func TestAShardThatChangesDuringAPlacementIsReadAgain(t *testing.T) {
	t.Run("its last unit goes", func(t *testing.T) {
		r := startRace(t)
		sale := r.sale(1, 1)
		first := r.interrupted(func() { r.buy(r.other, sale, "bob", 1) })
		assert.Equal(t, seckill.CodeSoldOut, r.buy(first, sale, "ann", 1).Reason)
	})
	t.Run("a unit comes back for the rest of the batch", func(t *testing.T) {
		r := startRace(t)
		sale := r.sale(2, 1)
		held := r.buy(r.other, sale, "cy", 1)
		first := r.interrupted(func() { ledgertest.Cancel(t, r.other, held) })
		assert.Equal(t, []seckill.Code{"", ""}, ledgertest.Reasons(ledgertest.Place(t, first, ledgertest.Attempt(sale, "ann", "key", 1), ledgertest.Attempt(sale, "bob", "key", 1))))
	})
}

func TestNoOrderIsRejectedIfAUnitComesBackMeanwhile(t *testing.T) {
	r := startRace(t)
	sale := r.sale(1, 1)
	held := r.buy(r.other, sale, "bob", 1)
	assert.Empty(t, r.buy(r.interrupted(func() { ledgertest.Cancel(t, r.other, held) }), sale, "ann", 1).Reason)
}

// lowestChoice makes a ledger take units from the first shard that has any.
type lowestChoice struct{}

func (lowestChoice) Uint64() uint64 { return 1 << 32 }

func TestNoOrderIsRejectedIfARestockAddsShardsMeanwhile(t *testing.T) {
	r := startRace(t)
	sale := r.sale(0, 1000)
	host := r.Host("AdminFunction")
	host.Rand = rand.New(lowestChoice{})
	first := r.interrupted(func() {
		require.NoError(t, r.restock(r.other, sale, 400))
		// The one shard that the first writer knows of is emptied again, so that it looks unchanged.
		grown, err := r.other.Sale(t.Context(), sale)
		require.NoError(t, err)
		stock, err := r.other.Stock(t.Context(), grown)
		require.NoError(t, err)
		if stock[0].Available > 0 {
			r.buy(ledgerOn(host), sale, "bob", stock[0].Available)
		}
	})
	assert.Empty(t, r.buy(first, sale, "ann", 1).Reason)
}

func TestStockIsNotCutBelowAnOrderThatLandsMeanwhile(t *testing.T) {
	r := startRace(t)
	sale := r.sale(1, 1)
	err := r.restock(r.interrupted(func() { r.buy(r.other, sale, "ann", 1) }), sale, -1)
	assert.Equal(t, seckill.CodeInsufficientStock, seckill.CodeOf(err))
	assert.Equal(t, seckill.Shard{Placed: 1}, ledgertest.Stock(t, r.other, sale))
}

func TestOfTwoRequestsWithOneKeyOnlyOneHasAnEffect(t *testing.T) {
	r := startRace(t)
	create := func(l *ledger.Ledger, sale seckill.Sale) error {
		_, err := l.CreateSale(t.Context(), seckill.IdempotencyKey{ID: "one key", Fingerprint: string(sale.ID)}, func() (seckill.Sale, error) { return sale, nil })
		return err
	}
	first := r.interrupted(func() { require.NoError(t, create(r.other, ledgertest.OpenSale(t, "second", "", 1, 1))) })
	require.ErrorIs(t, create(first, ledgertest.OpenSale(t, "first", "", 1, 1)), seckill.ErrIdempotencyMismatch)
}

func TestTwoSalesThatJoinALineAtOnceAreBothInIt(t *testing.T) {
	r := startRace(t)
	queued := func(seed string) seckill.Sale {
		sale, err := seckill.NewSale(seckill.SaleDraft{
			Name: "Launch", Stock: 1, Group: "runner", StartsAt: time.Now().Add(time.Hour), EndsAt: time.Now().Add(2 * time.Hour),
			SaleOptions: seckill.SaleOptions{Admission: new("queue")},
		}, seckill.Product{SKU: "shoe", Currency: "USD"}, seed, time.Now())
		require.NoError(t, err)
		return sale
	}
	small, large := queued("41"), queued("42")
	ledgertest.StoreSale(t, r.interrupted(func() { ledgertest.StoreSale(t, r.other, large) }), small)
	line, err := r.other.Line(t.Context(), small.ID)
	require.NoError(t, err)
	assert.ElementsMatch(t, []seckill.SaleID{small.ID, large.ID}, line.Sales)
}

func TestABuyerWhoJoinsTwiceAtOnceHasOneTicket(t *testing.T) {
	r := startRace(t)
	sale := r.sale(1, 1)
	join := func(host *platform.Host, ticket seckill.Ticket) seckill.Ticket {
		entrant, err := line.NewEntrants(host).Join(t.Context(), sale, "ann", func() seckill.Entrant { return seckill.Entrant{Buyer: "ann", Ticket: ticket} })
		require.NoError(t, err)
		return entrant.Ticket
	}
	const early, late = "00000000000000000000000000000001", "00000000000000000000000000000002"
	assert.EqualValues(t, early, join(r.interruptedHost(func() { join(r.Host("AdminFunction"), early) }), late))
}
