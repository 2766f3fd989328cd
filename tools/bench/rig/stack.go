package rig

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"seckill/localstack"
	"seckill/shared/platform"
	"seckill/tools/servers"
)

// Stack is the runner of `seckill dev` inside this process, where its calls can be counted, its
// queues paused and its clock moved. Valkey and the AWS emulator are processes of their own.
type Stack struct {
	API
	Runner *localstack.Stack
	Valkey *Valkey
	Kumo   *servers.Process
	Calls  Calls

	ahead atomic.Int64
	stops []func()
}

// Start runs a stack with these secrets. Reconcile runs only when an admin asks for it.
func Start(ctx context.Context, secrets servers.Seckill) (*Stack, error) {
	s := &Stack{Calls: Calls{byOperation: map[string]int{}}}
	if err := s.start(ctx, secrets); err != nil {
		s.Stop()
		return nil, err
	}
	return s, nil
}

func (s *Stack) start(ctx context.Context, secrets servers.Seckill) (err error) {
	s.Valkey, err = StartValkey(ctx)
	if err != nil {
		return err
	}
	s.stops = append(s.stops, s.Valkey.Stop)
	s.Kumo, err = servers.Kumo(ctx)
	if err != nil {
		return err
	}
	s.stops = append(s.stops, s.Kumo.Stop)
	s.Runner, err = localstack.Start(ctx, localstack.Options{
		RedisURL: s.Valkey.URL, AWSEndpoint: s.Kumo.URL, BuyerSecret: secrets.BuyerSecret, AdminSecret: secrets.AdminSecret,
		Parameters: map[string]string{"RedisTimeout": "10s"},
		Log:        slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
		Customize: func(_ string, host *platform.Host) {
			host.AWS.HTTPClient = countingClient{host.AWS.HTTPClient, &s.Calls}
			host.Now = func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) }
		},
	})
	if err != nil {
		return err
	}
	s.stops = append(s.stops, s.Runner.Abort)
	s.Runner.Pause("ReconcileFunction")
	s.API, err = NewAPI(s.Runner.URL, secrets)
	return err
}

// Skip moves the functions' clock forward.
func (s *Stack) Skip(span time.Duration) { s.ahead.Add(int64(span)) }

// Stop ends the runner and its stores.
func (s *Stack) Stop() {
	for _, stop := range slices.Backward(s.stops) {
		stop()
	}
}
