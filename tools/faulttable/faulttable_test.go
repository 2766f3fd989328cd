package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"seckill/cmd/seckill/rehearsal"
	"seckill/shared/platform/apiclient"
)

func TestEachKindOfHarmFailsItsRow(t *testing.T) {
	order := func(id, buyer, status string) apiclient.Order {
		return apiclient.Order{ID: id, Buyer: buyer, Quantity: 1, Status: status}
	}
	const live = "pending_payment"
	wins := []rehearsal.Win{{Buyer: "ada", OrderID: "a"}, {Buyer: "bo", OrderID: "b"}}
	ada, bo, cy := order("a", "ada", live), order("b", "bo", live), order("c", "cy", live)
	boRejected := order("b", "bo", "rejected")
	for name, test := range map[string]struct {
		orders []apiclient.Order
		want   tally
		passes bool
	}{
		"clean":          {[]apiclient.Order{ada, bo}, tally{sold: 2}, true},
		"rejected":       {[]apiclient.Order{ada, boRejected, cy}, tally{sold: 2, rejected: 1}, false},
		"oversold":       {[]apiclient.Order{ada, bo, cy}, tally{sold: 3, oversold: 1}, false},
		"unsold":         {[]apiclient.Order{ada, boRejected}, tally{sold: 1, unsold: 1, rejected: 1}, false},
		"lost":           {[]apiclient.Order{ada, cy}, tally{sold: 2, lost: 1}, false},
		"given to cy":    {[]apiclient.Order{ada, order("b", "cy", live)}, tally{sold: 2, lost: 1}, false},
		"over the limit": {[]apiclient.Order{ada, boRejected, order("d", "ada", live)}, tally{sold: 2, overLimit: 1, rejected: 1}, false},
	} {
		row := row{tally: count(rehearsal.Plan{Buyers: 9, Stock: 2}, wins, test.orders)}
		assert.Equal(t, test.want, row.tally, name)
		assert.Equal(t, test.passes, row.failure() == nil, name)
	}
}

func TestOnlyOrdersThatWereStillQueuedExplainRejections(t *testing.T) {
	resumed := time.Now()
	orders := []apiclient.Order{{ID: "a", UpdatedAt: resumed.Add(-time.Second)}, {ID: "b", UpdatedAt: resumed.Add(time.Second)}, {ID: "c", UpdatedAt: resumed.Add(time.Second)}}
	queued := countStillQueued([]rehearsal.Win{{OrderID: "a"}, {OrderID: "b"}}, orders, resumed)
	require.NoError(t, (&row{tally: tally{rejected: 1}, stillQueued: queued}).failure())
	require.ErrorContains(t, (&row{tally: tally{rejected: 2}, stillQueued: queued}).failure(), "2 winners were rejected")
}

func TestACleanTallyIsNotEnough(t *testing.T) {
	require.ErrorContains(t, (&row{stuck: 1}).failure(), "never left the order queue")
	require.ErrorIs(t, (&row{unproven: assert.AnError}).failure(), assert.AnError)
}

func TestOnlyAnEmptyRedisMustResumeInTime(t *testing.T) {
	for _, fault := range faults {
		slow := row{fault: fault, resumed: resumeLimit + time.Millisecond}
		assert.Equal(t, fault.id == "flush" || fault.id == "down", slow.failure() != nil, fault.id)
	}
}

func TestAFaultMustBeFeltMidRush(t *testing.T) {
	ctx, began := t.Context(), time.Now()
	rig := &rig{queues: &queueSwitch{}}
	chosen, err := chooseFaults(" Queue,")
	require.NoError(t, err)
	chosen[0].lasts = 0
	line := &timeline{fault: chosen[0], rig: rig, units: 100, ending: &errgroup.Group{}}

	require.NoError(t, line.onWin(ctx, 39, began))
	require.ErrorContains(t, line.verify(ctx, 1), "too few buyers won")
	require.NoError(t, line.onWin(ctx, 40, began))
	require.NoError(t, line.ending.Wait())
	require.NoError(t, line.onWin(ctx, 41, began))
	require.ErrorContains(t, line.verify(ctx, 1), "no new buyer won")
	require.NoError(t, line.onWin(ctx, 42, time.Now().Add(time.Second)))
	require.ErrorContains(t, line.verify(ctx, 1), "no message was refused")
	line.fault.proof = nil
	require.ErrorContains(t, line.verify(ctx, 0), "no buyer noticed")
	require.NoError(t, line.verify(ctx, 1))
}

func TestTheSwitchRefusesOnlySQS(t *testing.T) {
	emulator := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "{}") }))
	defer emulator.Close()
	queues, err := newQueueSwitch(emulator.URL)
	require.NoError(t, err)
	status := func(target string) int {
		request, response := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", nil), httptest.NewRecorder()
		request.Header.Set("X-Amz-Target", target)
		queues.ServeHTTP(response, request)
		return response.Code
	}
	assert.Equal(t, http.StatusOK, status("AmazonSQS.SendMessage"))
	queues.down.Store(true)
	assert.Equal(t, http.StatusServiceUnavailable, status("AmazonSQS.SendMessage"))
	assert.Equal(t, http.StatusOK, status("DynamoDB_20120810.GetItem"))
	assert.EqualValues(t, 1, queues.refusedSends.Load())
}
