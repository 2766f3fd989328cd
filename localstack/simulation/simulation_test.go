package simulation

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/sync/errgroup"
)

// Enough to meet every fault.
const enoughSeeds = 32

var (
	seeds    = flag.Uint64("seeds", defaultSeeds, "run the seeds from 1 to this")
	onlySeed = flag.Uint64("seed", 0, "run only this seed, and print its trace")
)

// TestSeeds starts seeds in order and stops at a failure, so it always finds the lowest that fails.
func TestSeeds(t *testing.T) {
	if *onlySeed != 0 {
		result := Run(t, *onlySeed)
		fmt.Print(result.Trace)
		assert.Empty(t, result.Violations)
		return
	}
	var mu sync.Mutex
	seen := map[string]int{}
	var running errgroup.Group
	running.SetLimit(runtime.GOMAXPROCS(0))
	for seed := uint64(1); seed <= *seeds && !t.Failed(); seed++ {
		running.Go(func() error {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				result := Run(t, seed)
				if len(result.Violations) > 0 {
					t.Errorf("seed %d broke %s\nFor its trace: make simulate SEED=%d", seed, strings.Join(result.Violations, "\n"), seed)
				}
				mu.Lock()
				defer mu.Unlock()
				for _, counts := range []map[string]int{result.Injected, result.Outcomes} {
					for name, count := range counts {
						seen[name] += count
					}
				}
			})
			return nil
		})
	}
	_ = running.Wait()
	t.Log(seen)
	if t.Failed() || *seeds < enoughSeeds {
		return
	}
	// A simulation in which these never happened would pass and show nothing.
	for _, name := range []string{
		"conflict", "throttle", "unprocessed keys", "lagging index", "stall", "killed", "failed call", "lost reply", "clock skew",
		"late message", "duplicate message", "failed entry", "late timer", "lost timer",
		"resent script", "Redis flushed", "Redis rolled back", "Redis evicted keys",
		"cold start", "throttled BuyFunction", "throttled sign-in",
		"turn", "win in turn",
		"pending_payment", "cancelled", "expired", "rejected",
		"paid", "refunded", "written off", "surplus payment", "lost notice", "repeated notice", "failed refund", "refund failed later", "webhook heard",
		"webhook refused", "replayed 500", "dashboard refund", "dispute", "top-up", "money owed",
	} {
		assert.Positive(t, seen[name], name)
	}
}

func TestASeedReplaysExactly(t *testing.T) {
	hash := func(seed uint64) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(Run(t, seed).Trace))) }
	first := hash(1)
	assert.NotEqual(t, first, hash(2))
	assert.Equal(t, first, hash(1))
}
