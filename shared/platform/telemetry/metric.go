package telemetry

import (
	"log/slog"
	"time"
)

// Namespace holds the metrics in CloudWatch. Their one dimension is Stack.
const Namespace = "Seckill"

// measure is the value of an attribute that is also a metric.
type measure struct {
	value int64
	unit  string
}

func (m measure) LogValue() slog.Value { return slog.Int64Value(m.value) }

// Count is an attribute that is also a metric.
func Count(name string, count int) slog.Attr {
	return slog.Any(name, measure{value: int64(count), unit: "Count"})
}

// Age is an attribute that is also a metric, in milliseconds.
func Age(name string, age time.Duration) slog.Attr {
	return slog.Any(name, measure{value: age.Milliseconds(), unit: "Milliseconds"})
}

// These are CloudWatch's embedded metric format, whose member names are capitalised.
type (
	metadata struct {
		Timestamp         int64
		CloudWatchMetrics []directive
	}
	directive struct {
		Namespace  string
		Dimensions [][]string
		Metrics    []definition
	}
	definition struct{ Name, Unit string }
)

// declareMetrics tells CloudWatch which attributes to turn into metrics. That costs no API call
// and needs no buffer, which a frozen function could not flush.
func (l Log) declareMetrics(attrs []slog.Attr) []slog.Attr {
	var metrics []definition
	for _, attr := range attrs {
		if measured, ok := attr.Value.Any().(measure); ok {
			metrics = append(metrics, definition{Name: attr.Key, Unit: measured.unit})
		}
	}
	if metrics == nil {
		return attrs
	}
	return append(attrs, slog.String("Stack", l.stack), slog.Any("_aws", metadata{
		Timestamp:         l.now().UnixMilli(),
		CloudWatchMetrics: []directive{{Namespace: Namespace, Dimensions: [][]string{{"Stack"}}, Metrics: metrics}},
	}))
}
