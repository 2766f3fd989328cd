package gate

import (
	"time"

	"seckill/shared/seckill"
)

// By then checks have repaired whatever an instance could report, and it would close a sale for nothing.
const seenTakesLifetime = time.Minute

// seenTakes has the highest count of takes that this instance has seen in each sale. take.lua
// compares it with its own, to learn that Redis has come back from an old snapshot or replica.
type seenTakes map[seckill.SaleID]sighting

type sighting struct {
	takes int64
	at    time.Time
}

// highest returns 0 if the instance has seen nothing of the sale lately.
func (s seenTakes) highest(sale seckill.SaleID, now time.Time) int64 {
	seen := s[sale]
	if now.Sub(seen.at) >= seenTakesLifetime {
		return 0
	}
	return seen.takes
}

func (s seenTakes) note(sale seckill.SaleID, takes int64, now time.Time) {
	if takes == 0 {
		return // The sale has no state, or no take yet.
	}
	if _, known := s[sale]; !known && len(s) >= maxMemories {
		clear(s)
	}
	s[sale] = sighting{takes: takes, at: now}
}
