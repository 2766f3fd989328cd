package telemetry_test

import (
	"bytes"
	"log/slog"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/lambdacontext"
	"github.com/stretchr/testify/assert"

	"seckill/shared/platform/telemetry"
)

func TestALineIsAnEmbeddedMetricOnlyIfItMeasuresSomething(t *testing.T) {
	var line bytes.Buffer
	handler := slog.NewJSONHandler(&line, &slog.HandlerOptions{ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
		if attr.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return attr
	}})
	log := telemetry.New(slog.New(handler), "shop", func() time.Time { return time.UnixMilli(1800000000123) })
	invocation := lambdacontext.NewContext(t.Context(), &lambdacontext.LambdaContext{AwsRequestID: "lambda"})

	log.Warn(telemetry.WithRequest(invocation, "gateway"), "plain", slog.Int("messages", 3))
	assert.JSONEq(t, `{"level":"WARN","msg":"plain","messages":3,"requestId":"gateway"}`, line.String())

	line.Reset()
	log.Info(invocation, "batch", telemetry.Count("Placed", 3), telemetry.Age("QueueAge", 2*time.Second))
	assert.JSONEq(t, `{
		"level": "INFO", "msg": "batch", "requestId": "lambda", "Stack": "shop", "Placed": 3, "QueueAge": 2000,
		"_aws": {"Timestamp": 1800000000123, "CloudWatchMetrics": [{
			"Namespace": "Seckill", "Dimensions": [["Stack"]],
			"Metrics": [{"Name": "Placed", "Unit": "Count"}, {"Name": "QueueAge", "Unit": "Milliseconds"}]
		}]}
	}`, line.String())
}
