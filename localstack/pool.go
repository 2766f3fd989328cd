package localstack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"

	"seckill/localstack/template"
)

var errStopped = errors.New("the stack has stopped")

// pool holds a function's instances, and gives each one event at a time.
type pool struct {
	deployment *Deployment
	function   *template.Function
	// life ends when the stack stops, and takes running invocations with it.
	life context.Context
	// busy has an element for each invocation in flight.
	busy chan struct{}

	mu sync.Mutex
	// idle is a stack, so the instance with the warmest memory is used next.
	idle []*instance
}

type instance struct {
	handler Handler
	// life is the parent of its invocations. With one each, instances share no context's lock.
	life   context.Context
	cancel context.CancelFunc
	opened []io.Closer
}

// invoke runs call on an instance of its own. The caller's ctx only bounds the wait for one:
// as on Lambda, an invocation goes on when its client has gone. A panic or a timeout is an
// error, and ends the instance.
func invoke[Answer any](ctx context.Context, p *pool, call func(context.Context, Handler) (Answer, error)) (answer Answer, err error) {
	if err := p.admit(ctx); err != nil {
		return answer, err
	}
	defer func() { <-p.busy }()
	running, err := p.take()
	if err != nil {
		return answer, err
	}
	invocation, cancel := context.WithTimeout(running.life, p.function.Timeout)
	defer cancel()
	defer func() {
		switch fault := recover(); {
		case fault != nil:
			err = fmt.Errorf("%s panicked: %v\n%s", p.function.ID, fault, debug.Stack())
		case errors.Is(invocation.Err(), context.DeadlineExceeded):
			err = fmt.Errorf("%s timed out after %s", p.function.ID, p.function.Timeout)
		default:
			p.put(running)
			return
		}
		running.close()
	}()
	return call(invocation, running.handler)
}

func (p *pool) admit(ctx context.Context) error {
	select {
	case p.busy <- struct{}{}: // Tried alone first, since a request's Done allocates.
		return nil
	default:
	}
	select {
	case p.busy <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-p.life.Done():
		return errStopped
	}
}

func (p *pool) take() (*instance, error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		warm := p.idle[last]
		p.idle = p.idle[:last]
		p.mu.Unlock()
		return warm, nil
	}
	p.mu.Unlock()

	cold := &instance{}
	cold.life, cold.cancel = context.WithCancel(p.life)
	host := p.deployment.host(p.function.ID, func(opened io.Closer) { cold.opened = append(cold.opened, opened) })
	var err error
	if cold.handler, err = p.deployment.Build(p.function.ID, host); err != nil {
		cold.close()
		return nil, err
	}
	return cold, nil
}

func (p *pool) put(done *instance) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, done)
}

// close takes every slot for good, so it waits for the invocations in flight and admits no more.
func (p *pool) close() {
	for range cap(p.busy) {
		p.busy <- struct{}{}
	}
	for _, idle := range p.idle {
		idle.close()
	}
}

func (i *instance) close() {
	i.cancel()
	for _, opened := range i.opened {
		_ = opened.Close()
	}
}
