package cache_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/cache"
	"seckill/shared/seckill"
)

func TestACachedRefusalLosesTheWordsThatItWasWrappedIn(t *testing.T) {
	c := cache.New(stacktest.Stores(t).Host("ShopFunction"))
	_, err := cache.Read(t.Context(), c, cache.Key{Scope: cache.SaleLists}, func() (string, error) {
		return "", fmt.Errorf("load sale 1: %w", seckill.ErrNoSale)
	})
	assert.Equal(t, seckill.ErrNoSale, err)
}
