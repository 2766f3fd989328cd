package suspects

import (
	"cmp"
	"math"
	"slices"

	"seckill/shared/antibot/blocklist"
)

const (
	// A score is a number of standard deviations from the typical entrant.
	unusualScore = 2   // Counts against the entrant's address.
	suspectScore = 3.5 // Listed for the admin.
	strongScore  = 7   // May be blocked automatically.

	// An address is a suspect if half of its accounts are unusual, and strong if nearly all are.
	suspectShare = 0.5
	strongShare  = 0.9
	minAccounts  = 10
)

var (
	accounts        = signal{name: "accounts", sentence: "%.0f accounts came from this address; the typical address has %.0f."}
	unusualAccounts = signal{name: "unusual_accounts", sentence: "%.0f of them are unusual in request rate, failures or time to solve; %.0f would be typical."}
)

// Suspect is a buyer or an address that stands out.
type Suspect struct {
	Buyer   string   `json:"buyer,omitempty"`
	CIDR    string   `json:"cidr,omitempty"`
	Address string   `json:"address,omitempty" doc:"Where the buyer last came from."`
	Score   float64  `json:"score" doc:"The sum of the reasons' scores."`
	Strong  bool     `json:"strong" doc:"The sale's autoBlock would block it."`
	Blocked bool     `json:"blocked" doc:"A block in force covers it."`
	Reasons []Reason `json:"reasons" nullable:"false"`
}

func (s *Suspect) add(reason Reason) {
	s.Reasons = append(s.Reasons, reason)
	s.Score = tenths(s.Score + reason.Score)
}

// tally counts entrants. The unexplained are the unusual ones whom fast hardware cannot explain.
type tally struct{ accounts, unusual, unexplained float64 }

func (t tally) plus(other tally) tally {
	return tally{t.accounts + other.accounts, t.unusual + other.unusual, t.unexplained + other.unexplained}
}

// Score returns the suspects among a sale's entrants, highest score first.
func Score(entrants []Entrant) []Suspect {
	norms := make([]norm, len(signals))
	for i, signal := range signals {
		norms[i] = signal.normAmong(entrants)
	}
	var found []Suspect
	networks := map[string]tally{}
	for _, entrant := range entrants {
		suspect, count := scoreBuyer(entrant, norms)
		if len(suspect.Reasons) > 0 {
			found = append(found, suspect)
		}
		networks[entrant.Network] = networks[entrant.Network].plus(count)
	}
	found = append(found, scoreAddresses(networks)...)
	slices.SortFunc(found, func(a, b Suspect) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Buyer, b.Buyer), cmp.Compare(a.CIDR, b.CIDR))
	})
	return found
}

func scoreBuyer(entrant Entrant, norms []norm) (suspect Suspect, count tally) {
	suspect = Suspect{Buyer: entrant.Buyer, Address: entrant.Network}
	count = tally{accounts: 1}
	unexplained := false
	for i, signal := range signals {
		value, applies := signal.measure(entrant)
		if !applies {
			continue
		}
		score := signal.direction * norms[i].score(value)
		if score >= unusualScore {
			count.unusual = 1
			if !signal.dependsOnHardware {
				count.unexplained = 1
			}
		}
		if score >= suspectScore && value >= signal.minValue {
			suspect.add(signal.reason(value, norms[i].typical(), score))
			unexplained = unexplained || !signal.dependsOnHardware
		}
	}
	suspect.Strong = unexplained && suspect.Score >= strongScore
	return suspect, count
}

// scoreAddresses never flags an address for its many accounts alone, since a campus has those too.
func scoreAddresses(networks map[string]tally) (found []Suspect) {
	var sizes []float64
	var all tally
	for _, count := range networks {
		sizes = append(sizes, count.accounts)
		all = all.plus(count)
	}
	usual := normOf(sizes)
	usualShare := all.unusual / all.accounts
	for network, count := range networks {
		sizeScore := usual.score(count.accounts)
		share := count.unusual / count.accounts
		if count.accounts < minAccounts || sizeScore < suspectScore || share < suspectShare {
			continue
		}
		// excess is how many standard deviations the count lies above that of as many entrants picked at random.
		expected := usualShare * count.accounts
		excess := (count.unusual - expected) / math.Sqrt(max(expected*(1-usualShare), 1))
		prefix, err := blocklist.ParseRange(network)
		if excess < suspectScore || err != nil {
			continue
		}
		suspect := Suspect{CIDR: prefix.String(), Strong: count.unexplained >= strongShare*count.accounts}
		suspect.add(accounts.reason(count.accounts, usual.typical(), sizeScore))
		suspect.add(unusualAccounts.reason(count.unusual, math.Round(expected), excess))
		found = append(found, suspect)
	}
	return found
}
