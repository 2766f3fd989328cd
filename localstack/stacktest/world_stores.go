package stacktest

import (
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/seckill"
)

// Gate returns an instance's own access to the gate.
func (w *World) Gate() *gate.Gate {
	return gate.New(w.Host("AdminFunction"))
}

// Ledger returns an instance's own access to the ledger.
func (w *World) Ledger() *ledger.Ledger {
	host := w.Host("AdminFunction")
	return ledger.New(host, webhooks.NewStore(host))
}

// RedisClient returns the test's own client, which no cut link affects.
func (w *World) RedisClient() *redis.Client {
	options, err := redis.ParseURL(w.Options.RedisURL)
	require.NoError(w.t, err)
	options.ReadTimeout = Patience
	client := redis.NewClient(options)
	w.t.Cleanup(func() { _ = client.Close() })
	return client
}

// GateKey names the hash that has the state of the sale's group.
func (w *World) GateKey(sale string) string {
	return w.Options.Name + ":{" + seckill.SaleID(sale).GroupTag() + "}:state"
}

// FlushGate is FLUSHALL for this stack's keys alone.
func (w *World) FlushGate() {
	client := w.RedisClient()
	keys, err := client.Keys(w.t.Context(), w.Options.Name+":*").Result()
	require.NoError(w.t, err)
	require.NoError(w.t, client.Del(w.t.Context(), keys...).Err())
}

// SnapshotGate returns a function that rolls the sale's group back to its present state.
func (w *World) SnapshotGate(sale string) (rollBack func()) {
	client, ctx, key := w.RedisClient(), w.t.Context(), w.GateKey(sale)
	state, err := client.HGetAll(ctx, key).Result()
	require.NoError(w.t, err)
	return func() {
		_, err := client.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
			pipe.Del(ctx, key)
			return pipe.HSet(ctx, key, state).Err()
		})
		require.NoError(w.t, err)
	}
}
