package gate

import (
	"time"

	"seckill/shared/seckill"
)

// seenTakesLifetime is how long an instance reports a count. By then checks have repaired any
// rollback that it could reveal, and reporting it would close the sale for nothing.
const seenTakesLifetime = time.Minute

// seenTakes is the count of takes in the last reply that an instance got for a sale. take.lua compares
// it with its own count, to learn that Redis has come back from an old snapshot or replica.
type seenTakes struct {
	count int64
	at    time.Time
}

// lastSeenTakes returns 0 if the instance has seen nothing of the sale lately.
func (g *Gate) lastSeenTakes(sale seckill.SaleID, now time.Time) int64 {
	seen, ok := g.seen.Get(sale)
	if !ok || now.Sub(seen.at) >= seenTakesLifetime {
		return 0
	}
	return seen.count
}

func (g *Gate) recordSeenTakes(sale seckill.SaleID, count int64, now time.Time) {
	if count == 0 {
		return // The sale has no state, or no take yet.
	}
	g.seen.Add(sale, seenTakes{count: count, at: now})
}
