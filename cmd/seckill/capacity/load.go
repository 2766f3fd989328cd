package capacity

import (
	"errors"
	"fmt"
	"math"
	"time"

	"seckill/shared/seckill"
)

// Assumptions.
const (
	// edges is how many CloudFront caches serve the crowd. Each reads the sale once a second.
	edges = 100
	// An API function's and a worker's time for one event.
	replySeconds, workSeconds = 0.02, 0.1
	// coldSeconds is a new instance's time for its first event, with its start and its sign-in to the cache.
	coldSeconds = 0.5
	// Valkey's work for a script that writes nothing, and for one that takes a hold, in simple commands.
	scriptECPUs, winECPUs = 3, 6
	// paySeconds is the time in which the winners all open their checkouts.
	paySeconds = 60
)

// Settings of the product.
const (
	maxBuyers = 100_000_000
	// admittedPerSecond is the default of a sale's rateLimits.perSale.
	admittedPerSecond = 1000
	// A sold-out memory lasts a quarter of a second, holds so many winners, and mistakes so many others for one.
	memoriesPerSecond, memoryHolders, memoryMistakes = 4, 8192, 1.0 / 250
	// placers is the most instances of place.
	placers          = 48
	timerSlotSeconds = 5
)

// Sale is a sale to plan for. Each buyer keeps its page open, and wants one unit.
type Sale struct {
	Buyers, Stock int
	// Queue means that buyers join a line, and only those who are called try to buy. Otherwise each tries once.
	Queue bool
	// Rush is the time over which the attempts, or the joins, arrive.
	Rush time.Duration
	// Poll is how often a page reads the sale.
	Poll time.Duration
}

// Check names every setting that is out of range.
func (s Sale) Check() error {
	var faults []error
	if s.Buyers < 1 || s.Buyers > maxBuyers {
		faults = append(faults, fmt.Errorf("buyers must be from 1 to %d, not %d", maxBuyers, s.Buyers))
	}
	if s.Stock < 1 || s.Stock > seckill.MaxStock {
		faults = append(faults, fmt.Errorf("stock must be from 1 to %d, not %d", seckill.MaxStock, s.Stock))
	}
	if s.Rush < time.Second {
		faults = append(faults, fmt.Errorf("rush must be 1s or more, not %s", s.Rush))
	}
	if s.Poll < time.Second {
		faults = append(faults, fmt.Errorf("poll must be 1s or more, not %s", s.Poll))
	}
	return errors.Join(faults...)
}

func (s Sale) winners() float64 { return float64(min(s.Buyers, s.Stock)) }

func (s Sale) polls() float64 { return float64(s.Buyers) / s.Poll.Seconds() }

// Peak is the busiest second of a sale.
type Peak struct {
	// Edge reaches CloudFront, and Origin goes on to API Gateway and Lambda.
	Edge     float64 `json:"edge"`
	Origin   float64 `json:"origin"`
	Attempts float64 `json:"attempts"`
	Joins    float64 `json:"joins"`
	// Gate reaches the sale's one slot while units are left, and GateSoldOut after that.
	Gate        float64 `json:"gate"`
	GateSoldOut float64 `json:"gateSoldOut"`
	// ECPUs is the cache's work for Gate.
	ECPUs  float64 `json:"ecpus"`
	Orders float64 `json:"orders"`
}

// Peak assumes that nothing throttles the crowd. In a queue sale, latecomers join while the first turn buys.
func (s Sale) Peak() Peak {
	attempts, joins := float64(s.Buyers)/s.Rush.Seconds(), 0.0
	if s.Queue {
		attempts, joins = min(s.winners(), admittedPerSecond), attempts
	}
	orders := min(attempts, admittedPerSecond, s.winners())
	reads := min(s.polls(), edges)
	asking := attempts
	if s.Stock <= memoryHolders {
		asking = attempts * (replySeconds*memoriesPerSecond + memoryMistakes)
	}
	gate := reads*ReadSale.Redis + attempts*Lose.Redis + orders/BatchSize*Commit.Redis
	// Each winner reads their order once in that second.
	return Peak{
		Edge:        math.Round(s.polls() + attempts + joins + orders),
		Origin:      math.Round(reads + attempts + joins + orders),
		Attempts:    math.Round(attempts),
		Joins:       math.Round(joins),
		Gate:        math.Round(gate),
		GateSoldOut: math.Round(reads*ReadSale.Redis + asking*Lose.Redis),
		ECPUs:       math.Round((gate-orders)*scriptECPUs + orders*winECPUs),
		Orders:      math.Round(orders),
	}
}

func (p Peak) ledgerWrites() float64 { return p.Orders/BatchSize*Commit.Writes + p.Joins*Join.Writes }
