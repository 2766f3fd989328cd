// Package apply brings the ledger's changes to the gate, checks and replays sales there,
// and advances their lines.
package apply

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"seckill/shared/antibot/blocks"
	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/line"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/repair"
	"seckill/shared/seckill"
)

// Well inside the function's timeout.
const workTime = 20 * time.Second

type function struct {
	gate    *gate.Gate
	checker *repair.Checker
	lines   *line.Service
	blocks  *blocks.Service
	queue   queue.Queue[queue.GateWork]
	// deadline is when the current batch must stop.
	deadline time.Time
}

// New returns the function.
func New(host *platform.Host) (queue.Handler, error) {
	f := &function{gate: gate.New(host), queue: queue.Gate(host)}
	l := ledger.New(host, webhooks.NewStore(host))
	f.checker = repair.NewChecker(host, l, f.gate)
	f.lines = line.New(host, l, f.gate)
	f.blocks = blocks.New(host, l)
	consumer := queue.Consumer[queue.GateWork]{
		Name:   "Gate",
		Group:  func(work queue.GateWork) string { return string(work.SaleID) + work.Cursor },
		Handle: f.apply,
	}
	handle := consumer.Handler(host)
	return func(ctx context.Context, event events.SQSEvent) (events.SQSEventResponse, error) {
		f.deadline = host.Now().Add(workTime)
		return handle(ctx, event)
	}, host.Env.Err()
}

// apply handles the messages of one sale. It checks the sale if a message or the gate asks for that.
func (f *function) apply(ctx context.Context, works []queue.GateWork) error {
	sale := works[0].SaleID
	checkRequested := false
	var holds []seckill.Hold
	for _, work := range works {
		if work.Sale != nil {
			if _, err := f.gate.Load(ctx, *work.Sale); err != nil {
				return err
			}
		}
		holds = append(holds, work.Holds...)
		checkRequested = checkRequested || work.Kind == queue.GateCheck
	}
	wantsCheck, err := f.applyHolds(ctx, sale, holds)
	if err != nil || (!checkRequested && !wantsCheck) {
		return err
	}
	// First, so that a gate that was lost has its blocks back before it opens.
	f.blocks.TryRepair(ctx)
	cursor, err := f.checker.Check(ctx, sale, works[0].Cursor, f.deadline)
	if err != nil || cursor == "" {
		return err
	}
	return f.queue.Send(ctx, queue.GateWork{Kind: queue.GateCheck, SaleID: sale, Cursor: cursor})
}

// applyHolds brings changed holds to the gate. If the sale's group has a line, released units go to the next in it.
func (f *function) applyHolds(ctx context.Context, sale seckill.SaleID, holds []seckill.Hold) (wantsCheck bool, err error) {
	if !slices.ContainsFunc(holds, func(hold seckill.Hold) bool { return hold.Stage == seckill.StageReleased }) {
		return f.gate.Apply(ctx, sale, holds)
	}
	lines, err := f.gate.Lines(ctx, sale)
	if err != nil {
		return false, err
	}
	var advanceErr error
	if lines[0].Open {
		// The line is open to all, but buyers may have joined it since. Advance first, so that they
		// get turns instead of racing for these units.
		advanceErr = f.lines.Advance(ctx, sale)
	}
	wantsCheck, err = f.gate.Apply(ctx, sale, holds)
	if err == nil && lines[0].Version > 0 {
		err = f.lines.Advance(ctx, sale)
	}
	return wantsCheck, errors.Join(advanceErr, err)
}
