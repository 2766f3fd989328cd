package suspects

import (
	"cmp"
	"math"
	"slices"

	"seckill/shared/antibot/blocklist"
)

const (
	// Scores at which an entrant is unusual, a suspect, and fit to be blocked with nobody looking.
	unusualScore, suspectScore, strongScore = 2, 3.5, 7
	// An address is a suspect if half of its accounts are unusual, and strong if nearly all are.
	suspectShare, strongShare = 0.5, 0.9
	minAccounts               = 10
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
	s.Reasons, s.Score = append(s.Reasons, reason), tenths(s.Score+reason.Score)
}

// tally counts entrants. The unexplained are those unusual in a signal that is not innocent.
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
	suspect, count = Suspect{Buyer: entrant.Buyer, Address: entrant.Network}, tally{accounts: 1}
	unexplained := false
	for i, signal := range signals {
		value, applies := signal.measure(entrant)
		if !applies {
			continue
		}
		score := signal.direction * norms[i].score(value)
		if score >= unusualScore {
			if count.unusual = 1; !signal.innocent {
				count.unexplained = 1
			}
		}
		if score >= suspectScore && value >= signal.least {
			suspect.add(signal.reason(value, norms[i].typical(), score))
			unexplained = unexplained || !signal.innocent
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
	usual, usualShare := normOf(sizes), all.unusual/all.accounts
	for network, count := range networks {
		size, share := usual.score(count.accounts), count.unusual/count.accounts
		if count.accounts < minAccounts || size < suspectScore || share < suspectShare {
			continue
		}
		// How far the count is above chance, were the accounts drawn from all entrants.
		expected := usualShare * count.accounts
		excess := (count.unusual - expected) / math.Sqrt(max(expected*(1-usualShare), 1))
		prefix, err := blocklist.ParseRange(network)
		if excess < suspectScore || err != nil {
			continue
		}
		suspect := Suspect{CIDR: prefix.String(), Strong: count.unexplained >= strongShare*count.accounts}
		suspect.add(accounts.reason(count.accounts, usual.typical(), size))
		suspect.add(unusualAccounts.reason(count.unusual, math.Round(expected), excess))
		found = append(found, suspect)
	}
	return found
}
