package main

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"seckill/shared/platform/apiclient"
	"seckill/tools/bench/rig"
	"seckill/tools/servers"
)

const sampleInterval = 50 * time.Millisecond

// trial is one scenario's turn on `seckill dev`.
type trial struct {
	*bench
	rig.API
	valkey *rig.Valkey
	dev    *servers.Process
	sale   string
	// walkIns counts the buyers who came outside wrk.
	walkIns atomic.Int64
	// bareRate is what the yardstick made of the same requests.
	bareRate float64
}

// onDev starts the system afresh for each turn, because the emulator's queries slow down as its tables grow.
func onDev(run func(context.Context, *trial) error) func(context.Context, *bench) error {
	return func(ctx context.Context, b *bench) (err error) {
		t := &trial{bench: b}
		t.valkey, err = rig.StartValkey(ctx)
		if err != nil {
			return err
		}
		defer t.valkey.Stop()
		t.dev, err = b.seckill.Dev(ctx, "--redis", t.valkey.URL)
		if err != nil {
			return err
		}
		defer t.dev.Stop()
		t.API, err = rig.NewAPI(t.dev.URL, b.seckill)
		if err != nil {
			return err
		}
		if err := run(ctx, t); err != nil {
			return fmt.Errorf("%w\n%s", err, t.dev.Log())
		}
		return nil
	}
}

func (t *trial) buying() load {
	return load{method: "POST", path: "/api/sales/" + t.sale + "/orders", signedIn: true}
}

// compare sends the same load to the yardstick and then to Seckill, and records the two.
func (t *trial) compare(ctx context.Context, p *path, l load, refused bool, sample func(context.Context) error) (tally, error) {
	bare, err := t.wrk.run(ctx, t.bare.URL, l)
	if err != nil {
		return tally{}, err
	}
	counted, err := t.measure(ctx, l, refused, sample)
	t.bareRate = bare.perSecond()
	t.record(p, counted.perSecond())
	return counted, err
}

func (t *trial) record(p *path, rate float64) {
	t.figures.add(p.rate, rate)
	t.figures.add(p.bare, t.bareRate)
	t.figures.add(p.share, rate/t.bareRate)
}

// measure loads Seckill. wrk tells only successes from refusals, so sample checks the exact kind
// of answer a few times a second meanwhile.
func (t *trial) measure(ctx context.Context, l load, refused bool, sample func(context.Context) error) (tally, error) {
	done, sampled := make(chan struct{}), make(chan error)
	go func() {
		var err error
		for err == nil {
			select {
			case <-done:
				sampled <- nil
				return
			case <-time.After(sampleInterval):
				err = sample(ctx)
			}
		}
		sampled <- fmt.Errorf("a sampled answer was of the wrong kind: %w", err)
	}()
	counted, err := t.wrk.run(ctx, t.URL, l)
	close(done)
	if err := errors.Join(err, <-sampled); err != nil {
		return tally{}, err
	}
	if (refused && counted.refused != counted.answers) || (!refused && counted.refused != 0) {
		return tally{}, fmt.Errorf("answers were of mixed kinds: %d of %d were refusals", counted.refused, counted.answers)
	}
	return counted, nil
}

// walkIn returns a buyer whom neither wrk nor an earlier call has used.
func (t *trial) walkIn() rig.Caller { return t.Buyer(t.wrk.buyers + int(t.walkIns.Add(1))) }

func (t *trial) win(ctx context.Context) error {
	_, err := t.walkIn().Buy(ctx, t.sale)
	return err
}

// drain waits for an order for each answer, which shows that none was a cheap repeat, and counts
// the orders. It first polls one from the back of the queue, since that takes the least CPU from the rest.
func (t *trial) drain(ctx context.Context, counted tally) (int, error) {
	last := t.walkIn()
	id, err := last.Buy(ctx, t.sale)
	if err != nil {
		return 0, err
	}
	err = rig.Await(ctx, "the last order", func() (bool, error) {
		var order apiclient.Order
		err := last.Get(ctx, "/api/orders/"+id, &order)
		return order.Live(), err
	})
	if err != nil {
		return 0, err
	}
	return t.AwaitOrders(ctx, counted.answers+int(t.walkIns.Load()))
}
