package template

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	// A larger batch needs a batching window, which the runner does not have.
	maxBatchSize = 10
	// The most that Lambda gives a queue with no ScalingConfig.
	defaultMaxConcurrency = 1250
	batchesPerPoller      = 10
)

// Route is an Api event. Method is in capitals, and may be ANY.
type Route struct {
	Method string
	Path   string
}

// QueueSource is an SQS event.
type QueueSource struct {
	QueueARN       string
	BatchSize      int
	MaxConcurrency int
	// Provisioned is how many batches its provisioned pollers take at once from the start, or 0.
	Provisioned int
	// ReportsFailures is whether the function's answer may fail a part of the batch.
	ReportsFailures bool
}

// Ping is a Schedule event with an input.
type Ping struct {
	Period time.Duration
	Input  string
}

// StreamSource is a DynamoDB event. It starts at the oldest record.
type StreamSource struct {
	StreamARN string
	BatchSize int
	// MaxRetries is negative for no limit.
	MaxRetries int
	// Bisect is whether a batch that fails is split in two.
	Bisect          bool
	ReportsFailures bool
}

func (f *Function) addEvent(event Resource) error {
	switch event.Type {
	case "Api":
		return f.addRoute(event)
	case "SQS":
		return f.addQueue(event)
	case "DynamoDB":
		return f.addStream(event)
	case "Schedule":
		return f.addRate(event)
	}
	return unsupported("the event type", event.Type)
}

func (f *Function) addRoute(event Resource) error {
	var route Route
	if err := event.Decode(&route, "RestApiId"); err != nil {
		return err
	}
	if route.Method == "" || !strings.HasPrefix(route.Path, "/") {
		return fmt.Errorf("it needs a Method and a Path that starts with /, not %q and %q", route.Method, route.Path)
	}
	f.Routes = append(f.Routes, Route{Method: strings.ToUpper(route.Method), Path: route.Path})
	return nil
}

func (f *Function) addQueue(event Resource) error {
	var declared struct {
		Queue                   string
		BatchSize               int
		FunctionResponseTypes   []string
		ScalingConfig           struct{ MaximumConcurrency int }
		ProvisionedPollerConfig struct{ MinimumPollers, MaximumPollers int }
	}
	if err := event.Decode(&declared); err != nil {
		return err
	}
	if declared.BatchSize > maxBatchSize {
		return unsupported("a BatchSize above", maxBatchSize)
	}
	pollers := declared.ProvisionedPollerConfig
	if pollers.MaximumPollers > 0 && declared.ScalingConfig.MaximumConcurrency > 0 {
		return errors.New("it may have ScalingConfig or ProvisionedPollerConfig, not both")
	}
	f.Queues = append(f.Queues, QueueSource{
		QueueARN:        declared.Queue,
		BatchSize:       cmp.Or(declared.BatchSize, maxBatchSize),
		MaxConcurrency:  cmp.Or(declared.ScalingConfig.MaximumConcurrency, pollers.MaximumPollers*batchesPerPoller, defaultMaxConcurrency),
		Provisioned:     pollers.MinimumPollers * batchesPerPoller,
		ReportsFailures: slices.Contains(declared.FunctionResponseTypes, "ReportBatchItemFailures"),
	})
	return nil
}

func (f *Function) addStream(event Resource) error {
	declared := struct {
		Stream                     string
		StartingPosition           string
		BatchSize                  int
		MaximumRetryAttempts       int
		BisectBatchOnFunctionError bool
		FunctionResponseTypes      []string
	}{BatchSize: 100, MaximumRetryAttempts: -1}
	// A failure destination gets only pointers to the records. Here they go to the log.
	if err := event.Decode(&declared, "DestinationConfig"); err != nil {
		return err
	}
	if declared.StartingPosition != "TRIM_HORIZON" {
		return unsupported("the StartingPosition", declared.StartingPosition)
	}
	f.Streams = append(f.Streams, StreamSource{
		StreamARN:       declared.Stream,
		BatchSize:       declared.BatchSize,
		MaxRetries:      declared.MaximumRetryAttempts,
		Bisect:          declared.BisectBatchOnFunctionError,
		ReportsFailures: slices.Contains(declared.FunctionResponseTypes, "ReportBatchItemFailures"),
	})
	return nil
}

var rateUnits = map[string]time.Duration{"minute": time.Minute, "hour": time.Hour, "day": 24 * time.Hour}

func (f *Function) addRate(event Resource) error {
	var declared struct{ Schedule, Input string }
	if err := event.Decode(&declared, "Description", "Name"); err != nil {
		return err
	}
	var count int
	var unit string
	_, err := fmt.Sscanf(declared.Schedule, "rate(%d %s", &count, &unit)
	period := time.Duration(count) * rateUnits[strings.TrimRight(unit, "s)")]
	if err != nil || period <= 0 {
		return unsupported("the schedule", declared.Schedule)
	}
	if declared.Input != "" {
		f.Pings = append(f.Pings, Ping{Period: period, Input: declared.Input})
	} else {
		f.Rates = append(f.Rates, period)
	}
	return nil
}
