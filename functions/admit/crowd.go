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
	frontTickets = 1000
	// Of one lane, so this reaches 64,000 latecomers deep. One in keptOneIn of them is kept.
	sampledTickets = 4000
	keptOneIn      = 4

	// All instances share one reading of the ledger in each beat.
	beat = 250 * time.Millisecond
	// A long line is larger to fetch, and a few joins change its counts less.
	longCrowdLifetime = 5 * time.Second
)

// crowd is a reading of who waits in a line. Tickets are in order.
type crowd struct {
	// Front is the first tickets after From. Unless it is full, it is all of them.
	From  seckill.Ticket   `json:"from"`
	Front []seckill.Ticket `json:"front"`
	// Late is a sample of the latecomers behind a full front.
	Late []seckill.Ticket `json:"late"`
}

// ahead counts the tickets between the last that was called and one that waits.
func (f *function) ahead(ctx context.Context, d *door, ticket seckill.Ticket) (count int64, estimated bool, err error) {
	if err := f.lookAtCrowd(ctx, d); err != nil {
		return 0, false, err
	}
	if _, seen := slices.BinarySearch(d.crowd.Front, ticket); !seen && !d.crowd.full() {
		// The reading is older than the ticket, and may lack those who joined just before it.
		time.Sleep(d.crowdUntil.Sub(f.now()))
		if err := f.lookAtCrowd(ctx, d); err != nil {
			return 0, false, err
		}
	}
	// A ticket with a character more is above it, and below the next.
	return max(0, d.crowd.below(ticket)-d.crowd.below(d.line.Called+"0")), d.crowd.beyondFront(ticket), nil
}

func (f *function) lookAtCrowd(ctx context.Context, d *door) error {
	now := f.now()
	if now.Before(d.crowdUntil) {
		return nil
	}
	start := now.Truncate(beat)
	key := cache.Key{Scope: cache.Sale(d.sale.ID), Name: "crowd " + strconv.FormatInt(start.UnixMilli(), 10)}
	fresh, err := cache.Read(ctx, f.cache, key, func() (crowd, error) { return f.readCrowd(ctx, d.sale.ID, d.line.Called) })
	if err != nil {
		return err
	}
	if d.crowd, d.crowdUntil = fresh, start.Add(beat); fresh.full() {
		d.crowdUntil = now.Add(longCrowdLifetime)
	}
	return nil
}

func (f *function) readCrowd(ctx context.Context, sale seckill.SaleID, called seckill.Ticket) (crowd, error) {
	front, err := f.entrants.Tickets(ctx, sale, called, frontTickets)
	c := crowd{From: called, Front: front}
	if !c.full() {
		return c, err
	}
	sample, err := f.entrants.SampleTickets(ctx, sale, max(c.last(), seckill.LateTickets), sampledTickets)
	for some := range slices.Chunk(sample, keptOneIn) {
		c.Late = append(c.Late, some[len(some)/2])
	}
	return c, err
}

func (c crowd) full() bool { return len(c.Front) == frontTickets }

func (c crowd) last() seckill.Ticket { return c.Front[len(c.Front)-1] }

func (c crowd) beyondFront(ticket seckill.Ticket) bool { return c.full() && ticket > c.last() }

// below is how many tickets lie between From and this one. The rest of the draw is as dense as the front.
func (c crowd) below(ticket seckill.Ticket) int64 {
	count, _ := slices.BinarySearch(c.Front, ticket)
	if !c.beyondFront(ticket) {
		return int64(count)
	}
	if last := c.last(); last < seckill.LateTickets {
		count += int(frontTickets * (ticket.ShareOfDraw() - last.ShareOfDraw()) / (last.ShareOfDraw() - c.From.ShareOfDraw()))
	}
	sampled, _ := slices.BinarySearch(c.Late, ticket)
	return int64(count + sampled*keptOneIn*line.TicketLanes)
}
