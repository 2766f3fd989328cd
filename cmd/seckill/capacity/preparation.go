package capacity

import (
	"math"
	"time"
)

// DefaultPollSeconds is the template's.
const DefaultPollSeconds = 2

const (
	maxPollSeconds = 30
	// Polls may take half of a distribution's quota. The rest is for attempts and page loads.
	maxPollRate = edgeRate / 2
	// The template takes no other number of provisioned pollers.
	minPollers, maxPollers = 2, 5
	// The stores get twice the modelled need, since a slow batch is not full and a conflict is written again.
	headroom = 2
	// maxWarmWrites is DynamoDB's default quota for one table.
	maxWarmWrites = 40_000
	// Requests for a store's capacity are rounded up to this.
	capacityStep = 1000
)

// Preparation is the capacity that a stack holds ready for a sale. Zero is none.
type Preparation struct {
	// Buy, Admit and Place are instances that are kept started.
	Buy, Admit, Place float64
	// Pollers are provisioned for the order queue.
	Pollers float64
	// WarmWrites is the ledger's write units a second, and CacheECPUs the cache's minimum.
	WarmWrites, CacheECPUs float64
	PollSeconds            float64
}

// Setting is one parameter of the template.
type Setting struct {
	Parameter, Meaning string
	Value              float64
}

// Settings lists the parameters that hold a preparation.
func (p Preparation) Settings() []Setting {
	return []Setting{
		{"BuyInstances", "instances of buy kept started", p.Buy},
		{"AdmitInstances", "instances of admit kept started", p.Admit},
		{"PlaceInstances", "instances of place kept started", p.Place},
		{"PlacePollers", "provisioned pollers of the order queue", p.Pollers},
		{"LedgerWarmWrites", "write units a second that the ledger takes at once", p.WarmWrites},
		{"CacheMinimumEcpu", "ECPUs a second that the cache is ready for", p.CacheECPUs},
		{"PollSeconds", "seconds between a page's reads of the sale", p.PollSeconds},
	}
}

// ReadPreparation is the reverse of Settings.
func ReadPreparation(parameter func(name string) float64) Preparation {
	return Preparation{
		Buy: parameter("BuyInstances"), Admit: parameter("AdmitInstances"), Place: parameter("PlaceInstances"), Pollers: parameter("PlacePollers"),
		WarmWrites: parameter("LedgerWarmWrites"), CacheECPUs: parameter("CacheMinimumEcpu"), PollSeconds: parameter("PollSeconds"),
	}
}

// Poll is how often a page reads the sale.
func (p Preparation) Poll() time.Duration {
	if p.PollSeconds == 0 {
		return DefaultPollSeconds * time.Second
	}
	return time.Duration(p.PollSeconds * float64(time.Second))
}

// Prepare sizes each part for what the stack's throttles let through, within the account's quota.
func (s Sale) Prepare(account Account) Preparation {
	peak := s.Peak().throttled(account)
	p := Preparation{
		WarmWrites:  account.Prepared.WarmWrites,
		PollSeconds: max(account.Prepared.Poll().Seconds(), min(maxPollSeconds, math.Ceil(float64(s.Buyers)/maxPollRate))),
	}
	writes := min(maxWarmWrites, withHeadroom(peak.ledgerWrites()))
	if writes > account.TableWrites {
		p.WarmWrites = writes
	}
	ecpus := withHeadroom(peak.ECPUs + peak.Joins*Join.Redis*scriptECPUs)
	if ecpus > slotECPUs {
		p.CacheECPUs = ecpus
	}
	if !account.CanReserve() {
		return p
	}
	p.Pollers = min(maxPollers, max(minPollers, math.Ceil(headroom*peak.Orders/BatchSize*workSeconds/batchesPerPoller)))
	// These come out of place's own reservation. The other two share what is not reserved.
	p.Place = p.Pollers * batchesPerPoller
	room := account.Concurrency - account.Reservation - leastUnreserved
	p.Admit = min(room, math.Ceil(peak.Joins/requestsPerInstance))
	p.Buy = min(room-p.Admit, math.Ceil(peak.Attempts/requestsPerInstance))
	return p
}

func withHeadroom(need float64) float64 { return math.Ceil(headroom*need/capacityStep) * capacityStep }

// Undone is p with all that can be taken back taken back. Warm throughput cannot be lowered.
func (p Preparation) Undone() Preparation {
	undone := Preparation{WarmWrites: p.WarmWrites, PollSeconds: p.PollSeconds}
	// On a stack that is not prepared, a slower pace is the merchant's own choice.
	if p != undone {
		undone.PollSeconds = min(p.PollSeconds, DefaultPollSeconds)
	}
	return undone
}

// With returns the account as it is once a preparation is in place.
func (a Account) With(p Preparation) Account {
	a.Prepared, a.Reserved, a.TableWrites = p, a.Reserved || a.CanReserve(), max(a.TableWrites, p.WarmWrites)
	return a
}

// Hourly is what a preparation costs while it is on, used or not.
func (p Preparation) Hourly() Bill {
	seconds := time.Hour.Seconds()
	return bill([]Charge{
		{"Provisioned concurrency", (p.Buy + p.Admit + p.Place) * functionGB * seconds * provisionedGBSecondPrice},
		{"Provisioned pollers", p.Pollers * pollerHourPrice},
		{"The cache's minimum", p.CacheECPUs * seconds * ecpuPrice},
	})
}

// Once is what it costs to put a preparation in place on an account.
func (p Preparation) Once(before Account) Bill {
	return bill([]Charge{{"The ledger's warm throughput", max(0, p.WarmWrites-before.TableWrites) * warmWritePrice}})
}
