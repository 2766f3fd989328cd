// Package capacity models what a sale asks of AWS, and what that costs. The calls of each step are
// counted; traffic, durations and prices are assumed. docs/reference/capacity.md lists them all.
package capacity

// Calls is what one invocation asks of the stores.
type Calls struct {
	Redis    float64
	Messages float64
	// Reads, Writes and IndexWrites are DynamoDB's request units.
	Reads, Writes, IndexWrites float64
}

// BatchSize is how many orders place commits at once in a rush.
const BatchSize = 10

// The steps of a sale. TestTheCallsAreAsCounted counts them again on a running stack.
var (
	ReadSale  = Calls{Redis: 1}
	Lose      = Calls{Redis: 1}
	Win       = Calls{Redis: 1, Messages: 1}
	Join      = Calls{Redis: 1, Reads: 1, Writes: 4}
	Commit    = Calls{Redis: 1, Reads: 1, Writes: 46, IndexWrites: 50}
	ReadOrder = Calls{Reads: 1}
	Pay       = Calls{Messages: 1, Reads: 6, Writes: 10, IndexWrites: 10}
	Confirm   = Calls{Redis: 1}
	Reconcile = Calls{Redis: 3, Reads: 9.5, Writes: 1}
)

func (c Calls) plus(step Calls, times float64) Calls {
	return Calls{
		Redis: c.Redis + times*step.Redis, Messages: c.Messages + times*step.Messages, Reads: c.Reads + times*step.Reads,
		Writes: c.Writes + times*step.Writes, IndexWrites: c.IndexWrites + times*step.IndexWrites,
	}
}
