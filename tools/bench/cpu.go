package main

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"time"

	"seckill/tools/bench/rig"
)

// splitCPU repeats the winners' rush with the AWS emulator as a process of its own, so that its CPU
// can be told from ours. place waits for the rush to end, since on Lambda it takes no CPU from buy.
func splitCPU(ctx context.Context, b *bench) error {
	defer debug.SetGCPercent(debug.SetGCPercent(rig.GCPercent))
	stack, err := rig.Start(ctx, b.seckill)
	if err != nil {
		return err
	}
	defer stack.Stop()
	t := &trial{bench: b, API: stack.API}
	t.sale, err = t.OpenSale(ctx, t.wrk.buyers+smallStock, nil)
	if err != nil {
		return err
	}
	stack.Runner.Pause("PlaceFunction")
	before, err := stack.CPU()
	if err != nil {
		return err
	}
	record := func(rows split, count int) error {
		used, err := stack.CPU()
		each := func(spent time.Duration) float64 { return spent.Seconds() * 1e6 / float64(count) }
		ours := each(used.Runner + used.Valkey - before.Runner - before.Valkey)
		b.figures.add(rows.cost, ours/(float64(runtime.NumCPU())*1e6/t.bareRate))
		b.figures.add(rows.ours, ours)
		b.figures.add(rows.valkey, each(used.Valkey-before.Valkey))
		b.figures.add(rows.emulator, each(used.Emulator-before.Emulator))
		return err
	}
	counted, err := t.compare(ctx, buyAlonePath, t.buying(), false, t.win)
	if err != nil {
		return err
	}
	answerErr := record(answerCPU, counted.answers+int(t.walkIns.Load()))
	stack.Runner.Resume("PlaceFunction")
	orders, err := t.drain(ctx, counted)
	return errors.Join(answerErr, err, record(orderCPU, orders))
}
