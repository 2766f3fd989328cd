package scenario

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/catalog"
	"seckill/shared/seckill"
)

func TestTwoEditsOfAProductBothCount(t *testing.T) {
	r := startRace(t)
	ctx := t.Context()
	other := catalog.New(r.Host("AdminFunction"))
	_, err := other.Create(ctx, seckill.IdempotencyKey{ID: "key"}, seckill.Product{SKU: "lamp", Name: "Lamp"})
	require.NoError(t, err)
	first := catalog.New(r.interruptedHost(func() {
		_, err := other.Edit(ctx, "lamp", seckill.ProductPatch{Name: new("Lantern")})
		require.NoError(t, err)
	}))
	edited, err := first.Edit(ctx, "lamp", seckill.ProductPatch{Price: new(int64(5))})
	require.NoError(t, err)
	assert.Equal(t, "Lantern", edited.Name)
}
