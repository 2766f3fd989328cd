package rehearsal

import (
	"fmt"
	"math"
)

// Bots sets the bots' share of the wins beside their share of the entrants.
type Bots struct {
	Entrants        int     `json:"entrants"`
	Wins            int     `json:"wins"`
	ShareOfEntrants float64 `json:"shareOfEntrants"`
	ShareOfWins     float64 `json:"shareOfWins"`
	// StandardError is that of ShareOfWins, were the winners drawn by lot.
	StandardError float64 `json:"standardError"`
}

// botsShare returns nil if there were no bots.
func (c *crowd) botsShare() *Bots {
	if c.plan.Bots == 0 {
		return nil
	}
	bots := Bots{Entrants: c.plan.Bots}
	won := c.winners()
	for number := range c.plan.Bots {
		if won[c.name(number)] {
			bots.Wins++
		}
	}
	entrants, winners := float64(c.plan.Buyers), float64(max(len(won), 1))
	share := float64(bots.Entrants) / entrants
	bots.ShareOfEntrants = share
	bots.ShareOfWins = float64(bots.Wins) / winners
	// Nobody wins twice, so the distribution is hypergeometric.
	bots.StandardError = math.Sqrt(share * (1 - share) / winners * (entrants - winners) / max(entrants-1, 1))
	return &bots
}

// judgeLine needs no statistics: everyone came when called, so the first tickets must have won.
func (c *crowd) judgeLine() Verdict {
	won := c.winners()
	lastWinner := ""
	for buyer := range won {
		lastWinner = max(lastWinner, c.passes[buyer].Ticket)
	}
	overtaken := 0
	for buyer, pass := range c.passes {
		if !won[buyer] && pass.Ticket < lastWinner {
			overtaken++
		}
	}
	return Verdict{
		Guarantee: "Line", Name: "Tickets decide", Held: overtaken == 0,
		Detail: fmt.Sprintf("%d buyers lost to a later ticket", overtaken),
	}
}

func (c *crowd) winners() map[string]bool {
	won := make(map[string]bool, len(c.wins))
	for _, win := range c.wins {
		won[win.Buyer] = true
	}
	return won
}
