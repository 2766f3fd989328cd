package admit

import (
	"context"
	"slices"
	"strconv"
	"time"

	"seckill/shared/line"
	"seckill/shared/platform/cache"
	"seckill/shared/seckill"
)

const (
	// frontTickets is how many tickets are read in full. Positions behind them are estimated.
	frontTickets = 1000
	// The sample of late tickets comes from one of the 16 lanes, so it reaches about 64,000 tickets deep.
	sampledTickets = 4000
	// Only one sampled ticket in keptOneIn is kept, so that the cached waitlist stays small.
	keptOneIn = 4

	// All instances share one reading of a waitlist in each interval, through Redis.
	waitlistInterval = 250 * time.Millisecond
	// A long waitlist is kept for longer: it costs more to fetch, and a few joins hardly change its counts.
	longWaitlistLifetime = 5 * time.Second
)

// waitlist is a reading of the tickets that have not been called, in order.
type waitlist struct {
	// From is the last ticket that had been called.
	From seckill.Ticket `json:"from"`
	// Front is the first frontTickets after From, or all of them if there are fewer.
	Front []seckill.Ticket `json:"front"`
	// Late is a sample of the late tickets behind a full Front.
	Late []seckill.Ticket `json:"late"`
}

// countAhead counts the tickets that will be called before one that is waiting.
func (f *function) countAhead(ctx context.Context, cached *cachedSale, ticket seckill.Ticket) (count int64, estimated bool, err error) {
	if err := f.refreshWaitlist(ctx, cached); err != nil {
		return 0, false, err
	}
	_, listed := slices.BinarySearch(cached.waitlist.Front, ticket)
	if !listed && !cached.waitlist.full() {
		// The reading is older than this ticket, so it may also lack those who joined just before. Wait for the next.
		time.Sleep(cached.waitlistExpiresAt.Sub(f.now()))
		if err := f.refreshWaitlist(ctx, cached); err != nil {
			return 0, false, err
		}
	}
	// Subtract those called since the reading. Append "0" so that the last called ticket is not counted as waiting.
	calledSince := cached.waitlist.countBefore(cached.line.Called + "0")
	return max(0, cached.waitlist.countBefore(ticket)-calledSince), cached.waitlist.behindFront(ticket), nil
}

// refreshWaitlist replaces the cached waitlist if it has expired.
func (f *function) refreshWaitlist(ctx context.Context, cached *cachedSale) error {
	now := f.now()
	if now.Before(cached.waitlistExpiresAt) {
		return nil
	}
	start := now.Truncate(waitlistInterval)
	key := cache.Key{Scope: cache.Sale(cached.sale.ID), Name: "crowd " + strconv.FormatInt(start.UnixMilli(), 10)}
	fresh, err := cache.Read(ctx, f.cache, key, func() (waitlist, error) { return f.readWaitlist(ctx, cached.sale.ID, cached.line.Called) })
	if err != nil {
		return err
	}
	cached.waitlist = fresh
	cached.waitlistExpiresAt = start.Add(waitlistInterval)
	if fresh.full() {
		cached.waitlistExpiresAt = now.Add(longWaitlistLifetime)
	}
	return nil
}

func (f *function) readWaitlist(ctx context.Context, sale seckill.SaleID, called seckill.Ticket) (waitlist, error) {
	front, err := f.entrants.Tickets(ctx, sale, called, frontTickets)
	list := waitlist{From: called, Front: front}
	if err != nil || !list.full() {
		return list, err
	}
	sample, err := f.entrants.SampleTickets(ctx, sale, max(list.last(), seckill.LateTickets), sampledTickets)
	for chunk := range slices.Chunk(sample, keptOneIn) {
		list.Late = append(list.Late, chunk[len(chunk)/2])
	}
	return list, err
}

func (w waitlist) full() bool { return len(w.Front) == frontTickets }

func (w waitlist) last() seckill.Ticket { return w.Front[len(w.Front)-1] }

func (w waitlist) behindFront(ticket seckill.Ticket) bool { return w.full() && ticket > w.last() }

// countBefore is how many tickets lie between From and this one. Behind the front it is an estimate.
func (w waitlist) countBefore(ticket seckill.Ticket) int64 {
	count, _ := slices.BinarySearch(w.Front, ticket)
	if !w.behindFront(ticket) {
		return int64(count)
	}
	last := w.last()
	if last < seckill.LateTickets {
		// Drawn tickets are spread evenly, so the rest of the draw is as dense as the front.
		count += int(frontTickets * (ticket.ShareOfDraw() - last.ShareOfDraw()) / (last.ShareOfDraw() - w.From.ShareOfDraw()))
	}
	sampled, _ := slices.BinarySearch(w.Late, ticket)
	return int64(count + sampled*keptOneIn*line.TicketLanes)
}
