package scenario

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/antibot/blocklist"
	"seckill/shared/antibot/blocks"
)

// byteCounter adds up the bytes of DynamoDB's replies, and of Redis's commands and replies.
type byteCounter struct{ dynamo, redis atomic.Int64 }

func (c *byteCounter) DialHook(next redis.DialHook) redis.DialHook { return next }

func (c *byteCounter) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (c *byteCounter) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		err := next(ctx, command)
		c.redis.Add(int64(len(fmt.Sprint(command))))
		return err
	}
}

func (c *byteCounter) Write(data []byte) (int, error) {
	c.dynamo.Add(int64(len(data)))
	return len(data), nil
}

func TestChangingABlockCostsTheSameHoweverLongTheListIs(t *testing.T) {
	w := start(t, stacktest.Racing())
	w.Pause("ReconcileFunction")
	var counter byteCounter
	host := w.Host("AdminFunction")
	next, opened := host.AWS.HTTPClient, host.Opened
	host.AWS.HTTPClient = smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
		response, err := next.Do(request)
		if err == nil {
			response.Body = struct {
				io.Reader
				io.Closer
			}{io.TeeReader(response.Body, &counter), response.Body}
		}
		return response, err
	})
	host.Opened = func(pool io.Closer) {
		if client, ok := pool.(redis.UniversalClient); ok {
			client.AddHook(&counter)
		}
		opened(pool)
	}
	service, instance := blocks.New(host, ledgerOn(host)), blocklist.New(host)

	// It adds and lifts a block, and has an instance of buy follow both changes.
	cost := func(buyer string) (dynamoBytes, redisBytes int64) {
		counter.dynamo.Store(0)
		counter.redis.Store(0)
		block, err := service.Block(t.Context(), blocklist.BlockDraft{Buyer: buyer})
		require.NoError(t, err)
		w.Clock.Advance(time.Second)
		require.ErrorIs(t, instance.Check(t.Context(), buyer, "", w.Clock.Now()), blocklist.ErrBlocked)
		require.NoError(t, service.Lift(t.Context(), block.ID))
		w.Clock.Advance(time.Second)
		require.NoError(t, instance.Check(t.Context(), buyer, "", w.Clock.Now()))
		return counter.dynamo.Load(), counter.redis.Load()
	}
	cost("first")
	shortDynamo, shortRedis := cost("short")
	w.storeBlocks(0, 2500)
	cost("counts the stored blocks")
	longDynamo, longRedis := cost("long!")

	const digits = 30
	assert.InDelta(t, shortDynamo, longDynamo, digits)
	assert.InDelta(t, shortRedis, longRedis, digits)
	assert.ErrorIs(t, instance.Check(t.Context(), buyerName(2499), "", w.Clock.Now()), blocklist.ErrBlocked)
}
