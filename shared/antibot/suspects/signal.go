package suspects

import (
	"fmt"
	"math"

	"seckill/shared/seckill"
)

// Reason is one way in which a suspect stands out.
type Reason struct {
	Signal  string  `json:"signal" enum:"request_rate,failed_challenges,solve_time,accounts,unusual_accounts"`
	Value   float64 `json:"value" doc:"Requests in 10 s, wrong answers, milliseconds or accounts."`
	Typical float64 `json:"typical" doc:"The same for the sale's median entrant or address."`
	Score   float64 `json:"score" doc:"Robust standard deviations from the typical."`
	Detail  string  `json:"detail" doc:"The same as a sentence."`
}

// signal is something that is measured of each entrant.
type signal struct {
	name string
	// sentence takes the value and the typical value.
	sentence string
	// measure returns false for an entrant to whom the signal does not apply.
	measure func(Entrant) (float64, bool)
	// direction is 1 if scripts have higher values than people, and -1 if lower.
	direction float64
	// minValue is the smallest value that can be a reason. An impatient person could reach a lower one.
	minValue float64
	// dependsOnHardware means that a fast computer could explain any value, so this signal alone blocks nobody.
	dependsOnHardware bool
}

var signals = []signal{
	{
		name: "request_rate", sentence: "Sent %.0f requests in 10 seconds; the typical entrant's most is %.0f.", direction: 1, minValue: 20,
		measure: func(e Entrant) (float64, bool) { return float64(e.Peak), true },
	},
	{
		name: "failed_challenges", sentence: "Failed %.0f challenges; the typical entrant failed %.0f.", direction: 1, minValue: 6,
		measure: func(e Entrant) (float64, bool) { return float64(e.Failed), true },
	},
	solveTime(seckill.ChallengeWork), solveTime(seckill.ChallengeImage), solveTime(seckill.ChallengeMath), solveTime(seckill.ChallengeSlider),
}

// solveTime compares only answers of one kind, so choosing work over a picture is not suspicious.
func solveTime(kind string) signal {
	return signal{
		name: "solve_time", sentence: "Solved the " + kind + " challenge in %.0f ms; the typical entrant took %.0f ms.", direction: -1,
		measure:           func(e Entrant) (float64, bool) { return e.SolveMs, e.Kind == kind },
		dependsOnHardware: kind == seckill.ChallengeWork,
	}
}

func (s signal) normAmong(entrants []Entrant) norm {
	var sample []float64
	for _, entrant := range entrants {
		if value, ok := s.measure(entrant); ok {
			sample = append(sample, value)
		}
	}
	return normOf(sample)
}

func (s signal) reason(value, typical, score float64) Reason {
	return Reason{Signal: s.name, Value: value, Typical: typical, Score: tenths(score), Detail: fmt.Sprintf(s.sentence, value, typical)}
}

func tenths(value float64) float64 { return math.Round(10*value) / 10 }
