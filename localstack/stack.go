package localstack

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"seckill/localstack/schedules"
)

const (
	maxHeaderBytes = 64 << 10
	requestTimeout = 30 * time.Second
	// Covers the wait for an instance, the slowest function and a slow reader.
	responseTimeout = 2 * time.Minute
	// How long Close lets the work in flight go on.
	closeGrace = 2 * time.Second
)

// Stack is a Deployment that serves HTTP, polls its queues and fires its schedules.
type Stack struct {
	*Deployment
	// URL is the API's address, with no trailing slash.
	URL string

	life       context.Context
	end        context.CancelFunc
	server     *http.Server
	pools      map[string]*pool
	sources    map[string]*sources
	background sync.WaitGroup
	// disposable is whether the queues end with the stack.
	disposable bool
	stopOnce   sync.Once
}

// Start deploys the stack and runs it until Close. Its ctx only bounds the start.
// template.yaml's parameter PublicUrl is the stack's own address by default.
func Start(ctx context.Context, options Options) (*Stack, error) {
	ownTemplate := options.Template != nil
	options = options.withDefaults()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", options.Addr)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the API: %w", err)
	}
	url := urlOf(options.Addr, listener.Addr())
	if !ownTemplate && options.Parameters["PublicUrl"] == "" {
		options.Parameters = maps.Collect(maps.All(options.Parameters))
		options.Parameters["PublicUrl"] = url
	}
	deployment, err := Deploy(ctx, options)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	s := &Stack{
		Deployment: deployment,
		URL:        url,
		pools:      map[string]*pool{},
		sources:    map[string]*sources{},
		disposable: options.AWSEndpoint == "",
	}
	s.life, s.end = context.WithCancel(context.Background())
	s.server = &http.Server{
		Handler:        s,
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    requestTimeout,
		WriteTimeout:   responseTimeout,
		IdleTimeout:    responseTimeout,
		ErrorLog:       slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn),
	}
	if err := s.startFunctions(ctx); err != nil {
		s.Abort()
		return nil, errors.Join(err, listener.Close())
	}
	s.background.Go(func() {
		if err := s.server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			options.Log.Error("the API has stopped", "error", err)
		}
	})
	return s, nil
}

func (s *Stack) startFunctions(ctx context.Context) error {
	for _, id := range slices.Sorted(maps.Keys(s.Functions)) {
		s.pools[id] = &pool{
			deployment: s.Deployment,
			function:   s.Functions[id],
			life:       s.life,
			busy:       make(chan struct{}, s.Options.MaxInstances),
		}
		s.sources[id] = s.newSources(s.pools[id])
		// One instance now, so that a bad setting stops the start instead of failing each request.
		first, err := s.pools[id].take()
		if err != nil {
			return err
		}
		s.pools[id].put(first)
	}
	for id := range s.Functions {
		s.Resume(id)
	}
	for _, group := range s.ScheduleGroups {
		s.background.Go(func() { schedules.New(s.AWS, group, s.Options.Log).Run(s.life) })
	}
	if s.Options.BeforeServing == nil {
		return nil
	}
	return s.Options.BeforeServing(ctx, s)
}

// urlOf returns an address that a browser on this machine can open. It keeps the host that was asked
// for, unless that means every interface, and takes the port that the listener got.
func urlOf(asked string, listening net.Addr) string {
	host, _, _ := net.SplitHostPort(asked)
	_, port, _ := net.SplitHostPort(listening.String())
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}

// Invoke gives a function one event, and returns its answer. Both are JSON. Pause does not hold it back.
func (s *Stack) Invoke(ctx context.Context, function string, payload []byte) ([]byte, error) {
	return invoke(ctx, s.pools[s.function(function).ID], func(ctx context.Context, handler Handler) ([]byte, error) {
		return handler.Invoke(ctx, payload)
	})
}

// Close gives the work in flight two seconds to finish, then stops everything.
func (s *Stack) Close() {
	grace, cancel := context.WithTimeout(context.Background(), closeGrace)
	defer cancel()
	context.AfterFunc(grace, s.end)
	var draining sync.WaitGroup
	if !s.disposable {
		for id := range s.Functions {
			draining.Go(func() { s.Pause(id) })
		}
	}
	_ = s.server.Shutdown(grace) // Abort deals with what is left.
	draining.Wait()
	s.Abort()
}

// Abort stops everything at once, as a crash would. Messages in flight stay hidden until their
// visibility timeout ends.
func (s *Stack) Abort() {
	s.stopOnce.Do(func() {
		s.end()
		_ = s.server.Close()
		for id, pool := range s.pools {
			s.Pause(id)
			pool.close()
		}
		s.background.Wait()
		s.Deployment.Close()
	})
}
