package repair_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

// pastGrace is longer than a change may be on its way to the gate without counting as lost.
const pastGrace = 30 * time.Second

type fields = stacktest.Fields

// world adds this package's own steps to those that all tests share.
type world struct {
	*stacktest.World
	t *testing.T
}

func start(t *testing.T, options ...stacktest.Option) *world {
	t.Helper()
	return &world{World: stacktest.StartWorld(t, options...), t: t}
}

// AddPhantomHold gives the gate a confirmed hold that the ledger never had.
func (w *world) AddPhantomHold(sale string) {
	order := seckill.Order{ID: seckill.NewOrderID(seckill.SaleID(sale), "ghost", "k"), Buyer: "ghost", Quantity: 1, Status: seckill.StatusPendingPayment}
	_, err := w.Gate().Apply(w.t.Context(), seckill.SaleID(sale), seckill.HoldsOf(order))
	require.NoError(w.t, err)
}
