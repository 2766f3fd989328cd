package scenario

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform"
)

// transcript is every line that the functions write, in the form that Lambda gets.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *transcript) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *transcript) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func (l *transcript) option() stacktest.Option {
	return stacktest.Customize(func(function string, host *platform.Host) {
		host.Logger = slog.New(slog.NewJSONHandler(l, nil)).With("function", function)
	})
}

// metricsOf checks a line against CloudWatch's embedded metric format, and returns its metrics.
func metricsOf(t *testing.T, text string) map[string]float64 {
	t.Helper()
	var line fields
	require.NoError(t, json.Unmarshal([]byte(text), &line))
	if line["_aws"] == nil {
		return nil
	}
	// Go reads names in any letter case, and CloudWatch does not.
	require.Regexp(t, `"_aws":\{"Timestamp":\d{13},"CloudWatchMetrics":\[\{"Namespace":"Seckill","Dimensions":\[\["Stack"\]\],"Metrics":\[`+
		`(\{"Name":"\w+","Unit":"(Count|Milliseconds)"\},?){1,100}\]\}\]\}`, text)
	require.NotEmpty(t, line["Stack"], "a dimension needs a value at the root")
	var declared struct {
		AWS struct {
			CloudWatchMetrics []struct{ Metrics []struct{ Name string } }
		} `json:"_aws"`
	}
	require.NoError(t, json.Unmarshal([]byte(text), &declared))
	metrics := map[string]float64{}
	for _, metric := range declared.AWS.CloudWatchMetrics[0].Metrics {
		value, isNumber := line[metric.Name].(float64)
		require.True(t, isNumber, "%s needs a number at the root of %s", metric.Name, text)
		metrics[metric.Name] = value
	}
	return metrics
}

func TestLogsCarryIDsAndMetricsAndNothingPrivate(t *testing.T) {
	var log transcript
	w := start(t, log.option())
	sale := w.CreateSale(fields{"stock": 1})
	ann := w.Buyer("ann@private.example").WithKey("private-key")
	id := w.PlaceOrder(ann, sale, fields{"metadata": fields{"phone": "private-number"}})
	ann.Buy(sale, nil).Expect(http.StatusUnprocessableEntity)
	w.Admin().Get("/api/admin/orders?buyer=ann@private.example").Expect(http.StatusOK)
	w.Settle(sale)
	w.Pause("ApplyFunction")
	w.CancelUnheard("ann@private.example", id)
	w.Clock.Advance(pastGrace)
	w.Reconcile()
	w.Links.Redis.Store(stacktest.RedisDown)
	for range 3 {
		ann.Buy(sale, nil).Expect(http.StatusServiceUnavailable)
	}
	stacktest.Eventually(t, "place has logged its batch", func() bool { return strings.Contains(log.String(), "OrderQueueAge") })

	totals, naming := map[string]float64{}, map[string]bool{}
	for text := range strings.Lines(log.String()) {
		for name, value := range metricsOf(t, text) {
			totals[name] += value
		}
		var line struct{ Function, RequestID string }
		require.NoError(t, json.Unmarshal([]byte(text), &line))
		if strings.Contains(text, id) {
			naming[line.Function] = true
			assert.True(t, line.RequestID != "" || line.Function == "PlaceFunction", text)
		}
	}
	assert.Subset(t, naming, map[string]bool{"BuyFunction": true, "PlaceFunction": true, "OrdersFunction": true})
	assert.Subset(t, totals, map[string]float64{
		"BuyAccepted": 1, "BuyRefused": 1, "BuyUnavailable": 3, "BreakerOpen": 1,
		"OrdersPlaced": 1, "OrdersRejected": 0, "OrdersCancelled": 1, "Repairs": 1, "ReconcileRuns": 1,
	})
	// Every token starts with eyJ.
	for _, private := range []string{"private", "eyJ", w.Options.BuyerSecret, w.Options.AdminSecret} {
		assert.NotContains(t, log.String(), private)
	}
}

func TestASoldOutAnswerWritesNoLine(t *testing.T) {
	var log transcript
	w := start(t, log.option())
	sale := w.CreateSale(fields{"stock": 0})
	for i := range 10 {
		w.Clock.Advance(time.Duration(i%2) * time.Second) // From the gate and from memory in turn.
		stacktest.AssertProblem(t, w.Buyer(buyerName(i)).Buy(sale, nil), http.StatusConflict, "sold_out")
	}
	assert.Contains(t, log.String(), "AdminFunction")
	assert.NotContains(t, log.String(), "BuyFunction")
}
