package localstack

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/alicebob/miniredis/v2"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/sivchari/kumo"

	"seckill/localstack/template"
	"seckill/shared/platform"
)

// Deployment is a stack's resources, with nothing running: no server, poller or timer.
// A function is named by its logical id, and methods panic on an id that the template lacks.
type Deployment struct {
	// Options has its defaults filled in, and the addresses of the embedded stores.
	Options Options
	AWS     aws.Config
	// Miniredis is nil unless Redis is embedded.
	Miniredis *miniredis.Miniredis

	// These are keyed by logical id.
	Functions      map[string]*template.Function
	Tables         map[string]Table
	Queues         map[string]SQSQueue
	ScheduleGroups map[string]string

	// Throttles are API Gateway's. Only the simulation applies them.
	Throttles template.Throttles

	routes []route

	mu       sync.Mutex
	cleanups []func()
}

// Table is a DynamoDB table of the stack.
type Table struct{ Name, ARN string }

// SQSQueue is a queue of the stack.
type SQSQueue struct{ URL, ARN string }

// Deploy starts the stores that have no address, and creates the template's resources on them.
func Deploy(ctx context.Context, options Options) (*Deployment, error) {
	d := &Deployment{
		Options:        options.withDefaults(),
		Functions:      map[string]*template.Function{},
		Tables:         map[string]Table{},
		Queues:         map[string]SQSQueue{},
		ScheduleGroups: map[string]string{},
	}
	for _, step := range []func(context.Context) error{d.connectRedis, d.connectAWS, d.createResources} {
		if err := step(ctx); err != nil {
			d.Close()
			return nil, err
		}
	}
	d.routes = compileRoutes(d.Functions)
	return d, nil
}

func (d *Deployment) connectRedis(ctx context.Context) error {
	if d.Options.RedisURL != "" {
		return checkRedis(ctx, d.Options.RedisURL)
	}
	server, stop, err := startRedis()
	if err != nil {
		return err
	}
	d.onClose(stop)
	d.Miniredis, d.Options.RedisURL = server, "redis://"+server.Addr()
	return nil
}

func (d *Deployment) connectAWS(ctx context.Context) error {
	if d.Options.AWSEndpoint == "" {
		server := kumo.NewServer()
		d.onClose(server.Close)
		d.Options.AWSEndpoint = server.URL
	}
	endpoint, err := NewEndpoint(d.Options.AWSEndpoint)
	if err != nil {
		return err
	}
	d.onClose(endpoint.Close)
	d.AWS = endpoint.Config
	if wrap := d.Options.WrapHTTP; wrap != nil {
		d.AWS.HTTPClient = wrap(d.AWS.HTTPClient)
	}
	return endpoint.Check(ctx)
}

// Host returns the host of a new instance, with only the variables that the template declares for
// the function. The pools that it opens are closed by Close.
func (d *Deployment) Host(function string) *platform.Host {
	return d.host(function, func(pool io.Closer) { d.onClose(func() { _ = pool.Close() }) })
}

func (d *Deployment) host(function string, opened func(io.Closer)) *platform.Host {
	declared := d.function(function)
	env := platform.NewEnv(func(name string) string { return declared.Variables[name] })
	host := platform.NewHost(env, d.AWS.Copy(), d.Options.Log.With("function", declared.ID))
	host.Opened = opened
	if d.Options.Customize != nil {
		d.Options.Customize(function, host)
	}
	return host
}

// Build returns a new instance of a function. Give it one event at a time.
func (d *Deployment) Build(function string, host *platform.Host) (Handler, error) {
	declared := d.function(function)
	code, ok := d.Options.Code[function]
	if !ok {
		return Handler{}, fmt.Errorf("%s has no code: add it to localstack/registry.go", function)
	}
	handler, err := code(host)
	switch {
	case err != nil:
		return Handler{}, fmt.Errorf("%s cannot start: %w", function, err)
	case len(declared.Routes) > 0 && handler.API == nil,
		len(declared.Queues) > 0 && handler.Queue == nil,
		len(declared.Streams) > 0 && handler.Stream == nil,
		len(declared.Rates) > 0 && handler.Scheduled == nil:
		return Handler{}, fmt.Errorf("%s has a kind of event that its code does not take", function)
	}
	return handler, nil
}

// QueueURL returns the URL of the stack's queue with an ARN, or "" if there is none.
func (d *Deployment) QueueURL(arn string) string {
	for _, queue := range d.Queues {
		if queue.ARN == arn {
			return queue.URL
		}
	}
	return ""
}

// Close stops the embedded stores. It deletes nothing from other ones.
func (d *Deployment) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, cleanup := range slices.Backward(d.cleanups) {
		cleanup()
	}
	d.cleanups = nil
}

func (d *Deployment) onClose(cleanup func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.cleanups = append(d.cleanups, cleanup)
}

func (d *Deployment) function(id string) *template.Function {
	function, ok := d.Functions[id]
	if !ok {
		panic(fmt.Sprintf("the template has no function %s, only %v", id, slices.Sorted(maps.Keys(d.Functions))))
	}
	return function
}
