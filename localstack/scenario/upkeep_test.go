package scenario

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/repair/reconcile"
)

func TestTheEventsThatKeepFunctionsActiveRaiseNoAlarm(t *testing.T) {
	stacktest.Parallel(t)
	var log transcript
	stack := stacktest.Start(t, log.option())
	for id := range stack.Functions {
		stack.Pause(id)
	}
	sent := 0
	for id, function := range stack.Functions {
		for _, ping := range function.Pings {
			answer, err := stack.Invoke(t.Context(), id, []byte(ping.Input))
			require.NoError(t, err, id)
			assert.NotContains(t, string(answer), `"statusCode":5`, id)
			sent++
		}
	}
	assert.Positive(t, sent)
	assert.NotContains(t, log.String(), `"WARN"`)
	assert.NotContains(t, log.String(), `"ERROR"`)
}

func TestPaidCapacityIsReportedWhileNoSaleIsNear(t *testing.T) {
	stacktest.Parallel(t)
	const day = 24 * time.Hour
	unused := func(stack *stacktest.Stack, later time.Duration) map[string]float64 {
		var log transcript
		options := stack.Options
		log.option()(&options)
		host := stack.Host("ReconcileFunction")
		options.Customize("ReconcileFunction", host)
		host.Now = func() time.Time { return time.Now().Add(later) }
		_, err := reconcile.WatchCapacity(host, ledgerOn(host))(t.Context(), time.Time{})
		require.NoError(t, err)
		if log.String() == "" {
			return nil
		}
		return metricsOf(t, strings.TrimSpace(log.String()))
	}
	yes, no := map[string]float64{"CapacityUnused": 1}, map[string]float64{"CapacityUnused": 0}
	assert.Empty(t, unused(stacktest.Start(t, stacktest.Parameter("CacheMinimumEcpu", "0")), 0), "nothing is paid for")

	stack := stacktest.Start(t, stacktest.Parameter("BuyInstances", "5"))
	stack.CreateSale(fields{"test": true})
	assert.Equal(t, yes, unused(stack, 0), "a test sale does not count")
	stack.CreateSale(fields{"startsAt": time.Now().Add(3 * day), "endsAt": time.Now().Add(30 * day)})
	assert.Equal(t, yes, unused(stack, 0), "three days before")
	assert.Equal(t, no, unused(stack, 3*day-time.Hour), "an hour before")
	assert.Equal(t, no, unused(stack, 3*day+time.Hour), "an hour in")
	assert.Equal(t, yes, unused(stack, 5*day), "still open, with the rush long over")
}
