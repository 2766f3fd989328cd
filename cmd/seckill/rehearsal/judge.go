package rehearsal

import (
	"cmp"
	"fmt"
)

// Verdict says whether one guarantee held, and on what grounds.
type Verdict struct {
	Guarantee string `json:"guarantee"`
	Name      string `json:"name"`
	Held      bool   `json:"held"`
	Detail    string `json:"detail"`
}

var guarantees = []struct {
	id, name string
	judge    func(Evidence) (held bool, detail string)
}{
	{"G1", "Never oversold", neverOversold},
	{"G2", "Limits hold", limitsHold},
	{"G3", "Never undersold", neverUndersold},
	{"G4", "No lost winner", noLostWinner},
	{"G7", "Private", private},
}

// Judge gives a verdict on each guarantee that buyers can see.
func Judge(evidence Evidence) []Verdict {
	verdicts := make([]Verdict, len(guarantees))
	for i, guarantee := range guarantees {
		held, detail := guarantee.judge(evidence)
		verdicts[i] = Verdict{Guarantee: guarantee.id, Name: guarantee.name, Held: held, Detail: detail}
	}
	return verdicts
}

func neverOversold(e Evidence) (bool, string) {
	units := LiveUnits(e.Orders)
	return units <= e.Stock, fmt.Sprintf("live orders hold %d of %d units", units, e.Stock)
}

func limitsHold(e Evidence) (bool, string) {
	holdings := make(map[string]int, len(e.Orders))
	most := 0
	for _, order := range e.Orders {
		if order.Live() {
			holdings[order.Buyer] += order.Quantity
			most = max(most, holdings[order.Buyer])
		}
	}
	return most <= e.LimitPerBuyer, fmt.Sprintf("the most that a buyer holds is %d; the limit is %d", most, e.LimitPerBuyer)
}

// Each buyer asked for a unit until the answer was yes or no, so stock or buyers must have run out.
func neverUndersold(e Evidence) (bool, string) {
	units, due := LiveUnits(e.Orders), min(e.Stock, e.Buyers)
	return units >= due, fmt.Sprintf("%d of the %d units that could sell were sold", units, due)
}

func noLostWinner(e Evidence) (bool, string) {
	lost := unlanded(e.Wins, e.Orders)
	if len(lost) > 0 {
		return false, fmt.Sprintf("%d of %d wins have no order, such as %s", len(lost), len(e.Wins), lost[0].OrderID)
	}
	for _, repeat := range e.Repeats {
		excused := e.GateMayBeLost && repeat.When == DuringRush && repeat.Got.OrderID == ""
		if repeat.Got.OrderID != repeat.OrderID && !excused {
			return false, fmt.Sprintf("a repeat of %s %s got %s", repeat.OrderID, repeat.When, cmp.Or(repeat.Got.OrderID, repeat.Got.Refusal))
		}
	}
	told := make(map[string]bool, len(e.Wins))
	for _, win := range e.Wins {
		told[win.OrderID] = true
	}
	// If the gate is lost between a 202 that went missing and its retry, the retry can be refused.
	for _, order := range e.Orders {
		if !told[order.ID] && !e.GateMayBeLost {
			return false, fmt.Sprintf("order %s exists, but its buyer was never given its id", order.ID)
		}
	}
	return true, fmt.Sprintf("%d of %d wins are in the order list; none of %d repeats got another id", len(e.Wins), len(e.Wins), len(e.Repeats))
}

func private(e Evidence) (bool, string) {
	p := e.PrivacyProbe
	switch {
	case p == PrivacyProbe{}:
		return false, "nobody won, so there was no order to ask for"
	case p.OwnerRead != Allowed:
		// Without this, a server that hides every order would pass.
		return false, "the owner's own read of an order was " + p.OwnerRead
	case p.StrangerRead != Hidden:
		return false, "another buyer's read of an order was " + p.StrangerRead
	case p.StrangerCancel != Hidden:
		return false, "another buyer's cancellation of an order was " + p.StrangerCancel
	case p.StrangerListed > 0:
		return false, fmt.Sprintf("a buyer with no orders was shown %d", p.StrangerListed)
	}
	return true, "another buyer could not read, list or cancel a winner's order"
}
