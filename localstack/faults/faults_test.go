package faults

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/platformtest"
	messages "seckill/shared/platform/queue"
)

// The tests use assert alone: require would end an actor, and not the test.

const latency = 20 * time.Millisecond

func ledgerTable(w *World) *dynamo.Table {
	host := platformtest.Host(nil)
	host.AWS, host.Rand = w.newInstance("PlaceFunction").awsConfig(), w.Rand
	return dynamo.NewTable(host, w.Tables["LedgerTable"].Name)
}

func item(partition string, sort int) dynamo.Item {
	return dynamo.NewItem(dynamo.Key{Partition: partition, Sort: strconv.Itoa(sort)})
}

func dueItem(partition string) dynamo.Item {
	due := item(partition, 0)
	due["dueLane"], due["dueKey"] = dynamo.Text("lane"), dynamo.Text(partition)
	return due
}

func TestOnlyOverlappingTransactionsOnOneItemConflict(t *testing.T) {
	w := New(t, 1, nil)
	w.Profile.Latency = Span{latency, latency}
	writers := []struct {
		after time.Duration
		item  string
		want  error
	}{{0, "a", nil}, {latency - 1, "a", dynamo.ErrContended}, {latency / 2, "b", nil}, {latency + 1, "a", nil}}
	w.Run(func(a *Actor) {
		a.Fork(len(writers), func(a *Actor, index int) {
			writer, table := writers[index], ledgerTable(w)
			a.Sleep(writer.after)
			assert.ErrorIs(t, table.Commit(background, table.Put(item(writer.item, 0), dynamo.Expression{})), writer.want, "writer %d", index)
		})
	})
}

func TestPartitionsAndIndexKeysTakeTheirDocumentedRates(t *testing.T) {
	const offeredPerSecond, period = 2000, 400 * time.Millisecond
	for name, test := range map[string]struct {
		item      func(n int) dynamo.Item
		perSecond float64
	}{
		"one partition, at two units a transaction": {func(n int) dynamo.Item { return item("hot", n) }, 500},
		"one index key": {func(n int) dynamo.Item { return dueItem(strconv.Itoa(n)) }, 1000},
	} {
		t.Run(name, func(t *testing.T) {
			w, landed := New(t, 1, nil), 0
			w.Profile.PartitionLimits = true
			w.Run(func(a *Actor) {
				table := ledgerTable(w)
				for n := range int(offeredPerSecond * period.Seconds()) {
					if table.Commit(background, table.Put(test.item(n), dynamo.Expression{})) == nil {
						landed++
					}
					a.Sleep(time.Second / offeredPerSecond)
				}
			})
			assert.InDelta(t, test.perSecond*(period+burst).Seconds(), landed, 2)
		})
	}
}

func TestAnIndexLagsBehindItsTable(t *testing.T) {
	w := New(t, 1, nil)
	w.Profile.IndexLag = time.Second
	w.Run(func(a *Actor) {
		table := ledgerTable(w)
		indexed := func() (count int) {
			query := dynamo.Query{Index: dynamo.Index{Name: "due", Partition: "dueLane", Sort: "dueKey"}, Partitions: []string{"lane"}, PageSize: 10}
			for _, err := range table.Items(background, query) {
				assert.NoError(t, err)
				count++
			}
			return count
		}
		put := func(item dynamo.Item) { assert.NoError(t, table.PutOne(background, item, dynamo.Expression{})) }
		put(dueItem("a"))
		assert.Equal(t, 0, indexed())
		a.Sleep(time.Second)
		put(item("a", 0))
		assert.Equal(t, 1, indexed(), "the item has left the index, which does not know yet")
		a.Sleep(time.Second)
		assert.Equal(t, 0, indexed())
	})
}

func TestATransactionWhoseRepliesAreLostHasItsEffectOnce(t *testing.T) {
	w, commits := New(t, 1, nil), 0
	w.Profile.LostReply = 1
	w.OnCommit = append(w.OnCommit, func([]Change) { commits++ })
	w.Run(func(*Actor) {
		table := ledgerTable(w)
		assert.ErrorIs(t, table.Commit(background, table.Put(item("a", 0), dynamo.Expression{})), errLostReply)
	})
	assert.Equal(t, 3, w.Injected["lost reply"], "the SDK tries three times")
	assert.Equal(t, 1, commits)
}

func TestAKilledFunctionsMessageComesBackUntilItIsADeadLetter(t *testing.T) {
	w, body := New(t, 1, nil), messages.Encode(messages.Sweep{Kind: messages.SweepDue})
	w.Profile.Kill = 1
	w.Run(func(a *Actor) {
		timers, start := w.queues[w.Queues["TimerQueue"].URL], time.Now()
		timers.accept(body, 0)
		assert.True(t, a.Settle(0, time.Hour))
		assert.Equal(t, 4*timers.visibility, time.Since(start).Truncate(time.Second))
	})
	assert.Equal(t, 5, w.Injected["killed"])
	assert.Equal(t, []string{body}, w.DeadLetters)
}
