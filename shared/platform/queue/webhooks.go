package queue

import (
	"errors"

	"seckill/shared/platform"
)

// WebhookKind is what a WebhookWork asks for.
type WebhookKind string

// The kinds of WebhookWork.
const (
	// WebhookFanOut turns an outbox item into deliveries.
	WebhookFanOut WebhookKind = "fanOut"
	// WebhookSend sends the deliveries that one of a webhook's workers has due.
	WebhookSend WebhookKind = "send"
)

// WebhookWork is a hint for notify. If it is lost, reconcile finds the work in the ledger's due index.
type WebhookWork struct {
	Kind WebhookKind `json:"kind"`
	// Outbox is the item of a WebhookFanOut.
	Outbox string `json:"outbox,omitempty"`
	// Webhook and Worker name the worker of a WebhookSend.
	Webhook string `json:"webhook,omitempty"`
	Worker  int    `json:"courier,omitempty"`
	// Fresh means that deliveries were written a moment ago, and the index may not show them yet.
	Fresh bool `json:"fresh,omitempty"`
}

func (w WebhookWork) withKind() WebhookWork {
	switch {
	case w.Kind != "":
	case w.Outbox != "":
		w.Kind = WebhookFanOut
	default:
		w.Kind = WebhookSend
	}
	return w
}

// Check implements Message.
func (w WebhookWork) Check() error {
	switch {
	case w.Kind != WebhookFanOut && w.Kind != WebhookSend:
		return unknownKind(w.Kind)
	case (w.Outbox == "") == (w.Webhook == ""):
		return errors.New("it must name either an outbox or a webhook")
	case (w.Kind == WebhookFanOut) != (w.Outbox != ""):
		return errors.New("a fanOut must name an outbox, and a send a webhook")
	}
	return nil
}

// Webhooks returns the queue that notify reads.
func Webhooks(host *platform.Host) Queue[WebhookWork] {
	return open[WebhookWork](host, "SECKILL_WEBHOOK_QUEUE")
}
