package simulation

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"seckill/localstack/faults"
	"seckill/shared/seckill"
)

const receiverHost = "merchant.invalid"

// receivers are a merchant's webhooks: none, one or two.
type receivers struct {
	run   *run
	paths []string
	// heard has each order event that a receiver has accepted.
	heard map[string]bool
	// ids are the webhooks', and calm ends their refusals.
	ids  []string
	calm bool
}

func newReceivers(r *run) *receivers {
	r.adminSteps.add(1, func(*client) {
		if !r.healthy {
			r.Outage(receiverHost, r.Draw(faults.Span{Max: 15 * time.Second}), r.Rand.IntN(2) == 0)
		}
	})
	return &receivers{run: r, paths: []string{"/a", "/b"}[:pick(r, 0, 0, 1, 2)], heard: map[string]bool{}}
}

func (h *receivers) register(a *faults.Actor) {
	for _, path := range h.paths {
		told := h.run.admin(a).send(http.MethodPost, "/api/admin/webhooks", h.run.newKey(), fields{"url": "https://" + receiverHost + path})
		h.run.expect(told.status == http.StatusCreated, "webhooks", "a receiver was refused: %s", told.body)
		h.ids = append(h.ids, told.ID)
	}
}

func hearing(path string, kind seckill.EventType, id seckill.OrderID) string {
	return fmt.Sprint(path, " ", kind, " ", id)
}

// refuse sometimes asks to be left alone for a while, or says that the receiver is gone.
func (h *receivers) refuse(reply http.ResponseWriter) bool {
	if h.calm || h.run.healthy || h.run.Rand.IntN(20) > 0 {
		return false
	}
	reply.Header().Set("Retry-After", "20")
	reply.WriteHeader(pick(h.run, http.StatusTooManyRequests, http.StatusGone))
	h.run.Injected["webhook refused"]++
	return true
}

func (h *receivers) serve(reply http.ResponseWriter, request *http.Request) {
	if h.refuse(reply) {
		return
	}
	event := decode[seckill.Event](string(must(io.ReadAll(request.Body))))
	if !event.Type.OfOrder() {
		return
	}
	told := decode[seckill.Order](string(event.Data))
	order := h.run.books.orders[told.ID]
	happened := order != nil && told.Version <= order.Version && order.statuses[told.Version-1] == told.Status &&
		(event.Type == seckill.EventOrderUpdated || slices.Contains(eventsOf(order), event.Type))
	h.run.expect(happened, "webhooks", "%s of order %s at version %d never happened", event.Type, told.ID, told.Version)
	h.heard[hearing(request.URL.Path, event.Type, told.ID)] = true
	h.run.Injected["webhook heard"]++
}

func eventsOf(order *storedOrder) (kinds []seckill.EventType) {
	if order.Test {
		return nil
	}
	for _, status := range slices.Compact(slices.Clone(order.statuses)) {
		if status == seckill.StatusPendingPayment {
			status = "created"
		}
		kinds = append(kinds, seckill.EventType("order."+status))
	}
	if order.Fulfilment != nil {
		kinds = append(kinds, seckill.EventOrderFulfilled)
	}
	if len(order.Disputes) > 0 {
		kinds = append(kinds, seckill.EventOrderDisputed)
	}
	return kinds
}

// judge expects every receiver to have heard every event at least once.
func (h *receivers) judge(a *faults.Actor) {
	h.calm = true
	// A refusal that is still on its way would turn a webhook off again.
	h.run.settle(a, 0)
	for _, id := range h.ids {
		h.run.admin(a).send(http.MethodPost, "/api/admin/webhooks/"+id+"/enable", "", nil)
	}
	var unheard []string
	allHeard := func() bool {
		unheard = nil
		for _, path := range h.paths {
			for _, order := range h.run.books.placed {
				for _, kind := range eventsOf(order) {
					unheard = append(unheard, hearing(path, kind, order.ID))
				}
			}
		}
		unheard = slices.DeleteFunc(unheard, func(event string) bool { return h.heard[event] })
		return len(unheard) == 0
	}
	h.run.reconcileUntil(a, allHeard)
	done := allHeard()
	h.run.expect(done, "webhooks", "these were never heard: %v", unheard)
}
