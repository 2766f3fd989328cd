package rehearsal

import (
	"math"
	"slices"
	"time"

	"seckill/shared/platform/apiclient"
)

// Report is the result of a rehearsal that ran to its end.
type Report struct {
	// OK means that every guarantee held and that the audit is clean.
	OK     bool   `json:"ok"`
	SaleID string `json:"saleId"`
	Buyers int    `json:"buyers"`
	Stock  int    `json:"stock"`
	Bots   *Bots  `json:"bots,omitempty"`
	// Orders is the length of the sale's order list, rejected orders included.
	Orders int `json:"orders"`
	// Answers counts the rush's requests by kind of answer, retries and repeats included.
	Answers     map[string]int `json:"answers"`
	Latency     Latency        `json:"latencyMs"`
	RushSeconds float64        `json:"rushSeconds"`
	// LandedSeconds runs from the start of the rush to the last order's commit.
	LandedSeconds float64         `json:"landedSeconds"`
	Verdicts      []Verdict       `json:"verdicts"`
	Audit         apiclient.Audit `json:"audit"`
}

// Latency is percentiles of single requests, in milliseconds.
type Latency struct {
	P50 float64 `json:"p50"`
	P90 float64 `json:"p90"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

// percentiles uses the nearest rank. It sorts latencies.
func percentiles(latencies []time.Duration) Latency {
	if len(latencies) == 0 {
		return Latency{}
	}
	slices.Sort(latencies)
	at := func(percent int) float64 {
		rank := int(math.Ceil(float64(percent*len(latencies)) / 100))
		return float64(latencies[rank-1].Microseconds()) / 1000
	}
	return Latency{P50: at(50), P90: at(90), P99: at(99), Max: at(100)}
}
