package rehearsal

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"seckill/shared/platform/apiclient"
)

// fairSale is five buyers for two units, with nothing amiss.
func fairSale() Evidence {
	e := Evidence{Buyers: 5, Stock: 2, LimitPerBuyer: 1, PrivacyProbe: PrivacyProbe{OwnerRead: Allowed, StrangerRead: Hidden, StrangerCancel: Hidden}}
	e.win("ann", "o1", "pending_payment")
	e.win("bob", "o2", "paid")
	e.Repeats = []Repeat{{Win: e.Wins[0], When: DuringRush, Got: Reply{OrderID: "o1"}}}
	return e
}

func (e *Evidence) win(buyer, id, status string) {
	e.Wins = append(e.Wins, Win{Buyer: buyer, OrderID: id})
	e.Orders = append(e.Orders, apiclient.Order{ID: id, Buyer: buyer, Quantity: 1, Status: status})
}

func TestJudge(t *testing.T) {
	soldOut := Reply{Refusal: "409 sold_out"}
	for _, test := range []struct {
		name           string
		change         func(e *Evidence)
		broken, detail string
	}{
		{"a fair sale", func(*Evidence) {}, "", ""},
		{"fewer buyers than units", func(e *Evidence) { e.Buyers, e.Stock = 2, 9 }, "", ""},
		{"a recorded rejection", func(e *Evidence) { e.win("ann", "o3", "rejected") }, "", ""},
		{"one order too many", func(e *Evidence) { e.win("cy", "o3", "pending_payment") }, "G1", "3 of 2"},
		{"one unit too many", func(e *Evidence) { e.LimitPerBuyer, e.Orders[0].Quantity = 2, 2 }, "G1", "3 of 2"},
		{"two orders for one buyer", func(e *Evidence) { e.Stock++; e.win("ann", "o3", "paid") }, "G2", "holds is 2"},
		{"a unit left over", func(e *Evidence) { e.Stock++ }, "G3", "2 of the 3"},
		{"a rejection with stock left", func(e *Evidence) { e.Orders[1].Status = "rejected" }, "G3", "1 of the 2"},
		{"a win with no order", func(e *Evidence) { e.Wins = append(e.Wins, Win{"cy", "o3"}) }, "G4", "such as o3"},
		{"a win that stays queued", func(e *Evidence) { e.win("cy", "o3", "queued") }, "G4", "such as o3"},
		{"an order in another name", func(e *Evidence) { e.Orders[1].Buyer = "cy" }, "G4", "such as o2"},
		{"a repeat with a new id", func(e *Evidence) { e.Repeats[0].Got.OrderID = "o9" }, "G4", "got o9"},
		{"a refused repeat", func(e *Evidence) { e.Repeats[0].Got = soldOut }, "G4", "409 sold_out"},
		{"an order that nobody was told of", func(e *Evidence) { e.Wins = e.Wins[:1] }, "G4", "order o2"},
		{"a lost gate's refusals", func(e *Evidence) { e.GateMayBeLost, e.Repeats[0].Got, e.Wins = true, soldOut, e.Wins[:1] }, "", ""},
		{"a lost gate's new id", func(e *Evidence) { e.GateMayBeLost, e.Repeats[0].Got.OrderID = true, "o9" }, "G4", "got o9"},
		{"a lost gate's late refusal", func(e *Evidence) {
			e.GateMayBeLost, e.Repeats[0].Got, e.Repeats[0].When = true, soldOut, AfterEnd
		}, "G4", "after the sale's end"},
		{"no order to ask for", func(e *Evidence) { e.PrivacyProbe = PrivacyProbe{} }, "G7", "nobody won"},
		{"hidden from its owner", func(e *Evidence) { e.PrivacyProbe.OwnerRead = Hidden }, "G7", "owner's"},
		{"read by a stranger", func(e *Evidence) { e.PrivacyProbe.StrangerRead = Allowed }, "G7", "read"},
		{"cancelled by a stranger", func(e *Evidence) { e.PrivacyProbe.StrangerCancel = Allowed }, "G7", "cancellation"},
		{"listed for a stranger", func(e *Evidence) { e.PrivacyProbe.StrangerListed = 2 }, "G7", "shown 2"},
	} {
		t.Run(test.name, func(t *testing.T) {
			evidence := fairSale()
			test.change(&evidence)
			var broken, detail string
			for _, verdict := range Judge(evidence) {
				if !verdict.Held {
					broken, detail = broken+verdict.Guarantee, verdict.Detail
				}
			}
			assert.Equal(t, test.broken, broken)
			assert.Contains(t, detail, test.detail)
		})
	}
}

func TestPercentiles(t *testing.T) {
	var latencies []time.Duration
	for ms := 200; ms > 0; ms-- {
		latencies = append(latencies, time.Duration(ms)*time.Millisecond)
	}
	assert.Equal(t, Latency{P50: 100, P90: 180, P99: 198, Max: 200}, percentiles(latencies))
	assert.Equal(t, Latency{P50: 1, P90: 1, P99: 1, Max: 1}, percentiles(latencies[:1]))
}
