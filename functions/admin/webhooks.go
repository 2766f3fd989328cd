package admin

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"

	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

const replaysPerPage = 100

// webhookMaker checks the address of a new webhook and gives it a secret.
type webhookMaker struct {
	guard  webhooks.Guard
	random *rand.Rand
}

func newWebhookMaker(host *platform.Host) webhookMaker {
	return webhookMaker{guard: webhooks.NewGuard(host.Env), random: host.Rand}
}

func (f *function) webhookRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "createWebhook", Route: "POST /api/admin/webhooks", Access: rest.Admin, Status: http.StatusCreated, Summary: "Add a webhook",
		Details: "It gets every event from now on. 409 limit_reached past 10 webhooks.",
	}, f.createWebhook)
	rest.Route(api, rest.Operation{ID: "listWebhooks", Route: "GET /api/admin/webhooks", Access: rest.Admin, Summary: "List the webhooks, by id"}, f.listWebhooks)
	rest.Route(api, rest.Operation{ID: "getWebhook", Route: "GET /api/admin/webhooks/{id}", Access: rest.Admin, Summary: "Read a webhook"}, f.getWebhook)
	rest.RouteRaw(api, rest.Operation{
		ID: "deleteWebhook", Route: "DELETE /api/admin/webhooks/{id}", Access: rest.Admin, Summary: "Delete a webhook, and stop its pending deliveries",
	}, f.deleteWebhook)
	rest.Route(api, rest.Operation{
		ID: "enableWebhook", Route: "POST /api/admin/webhooks/{id}/enable", Access: rest.Admin, Summary: "Turn on a webhook that a 410 has turned off",
		Details: "The events that have waited are sent, and retried for a day from now. On a webhook that is on, it changes nothing.",
	}, f.enableWebhook)
	rest.Route(api, rest.Operation{
		ID: "listDeliveries", Route: "GET /api/admin/webhooks/{id}/deliveries", Access: rest.Admin, Summary: "List a webhook's deliveries of the last 30 days, newest first",
	}, f.listDeliveries)
	rest.Route(api, rest.Operation{
		ID: "replayDelivery", Route: "POST /api/admin/webhooks/{id}/deliveries/{event}/replay", Access: rest.Admin, Summary: "Send an event again",
		Details: "It keeps its id, and is retried for another day.",
	}, f.replayDelivery)
	rest.Route(api, rest.Operation{
		ID: "replayFailedDeliveries", Route: "POST /api/admin/webhooks/{id}/replay", Access: rest.Admin, Summary: "Send all of a webhook's failed deliveries again",
	}, f.replayFailed)
}

// WebhookDraft is what a new webhook needs.
type WebhookDraft struct {
	URL string `json:"url" doc:"A public https address. A local stack also takes loopback, over http too."`
}

type createWebhookInput struct {
	rest.Idempotent
	Body WebhookDraft
}

func (f *function) createWebhook(ctx context.Context, in *createWebhookInput) (seckill.KeyedWebhook, error) {
	url, err := f.webhooks.guard.CheckURL(in.Body.URL)
	if err != nil {
		return seckill.KeyedWebhook{}, err
	}
	idempotencyKey, err := in.IdempotencyKey(ctx, "", url)
	if err != nil {
		return seckill.KeyedWebhook{}, err
	}
	return f.ledger.CreateWebhook(ctx, idempotencyKey, seckill.NewWebhook(url, idempotencyKey.ID, f.webhooks.random, f.now()))
}

func (f *function) listWebhooks(ctx context.Context, in *struct{ seckill.PageRequest }) (seckill.Page[seckill.Webhook], error) {
	webhooks, err := f.ledger.Webhooks(ctx)
	if err != nil {
		return seckill.Page[seckill.Webhook]{}, err
	}
	return webhooks.Page(in.PageRequest)
}

func (f *function) getWebhook(ctx context.Context, in *idInput) (seckill.Webhook, error) {
	found, err := f.ledger.Webhook(ctx, seckill.CleanKeyword(in.ID))
	return found.Webhook, err
}

func (f *function) deleteWebhook(ctx context.Context, in *idInput) (*struct{}, error) {
	return &struct{}{}, f.ledger.DeleteWebhook(ctx, seckill.CleanKeyword(in.ID))
}

func (f *function) enableWebhook(ctx context.Context, in *idInput) (seckill.Webhook, error) {
	return f.ledger.EnableWebhook(ctx, seckill.CleanKeyword(in.ID), f.now())
}

type listDeliveriesInput struct {
	ID     string `path:"id"`
	Status string `query:"status" doc:"pending, delivered or failed."`
	seckill.PageRequest
}

func (f *function) listDeliveries(ctx context.Context, in *listDeliveriesInput) (page seckill.Page[seckill.Delivery], err error) {
	status := seckill.DeliveryStatus(seckill.CleanKeyword(in.Status))
	if status != "" && !slices.Contains(seckill.DeliveryStatuses, status) {
		return page, seckill.Errorf(seckill.CodeInvalid, "status must be one of %v", seckill.DeliveryStatuses)
	}
	found, err := f.getWebhook(ctx, &idInput{ID: in.ID})
	if err != nil {
		return page, err
	}
	return f.ledger.Deliveries(ctx, found.ID, status, in.PageRequest)
}

type replayDeliveryInput struct {
	ID    string `path:"id"`
	Event string `path:"event" maxLength:"100" doc:"The delivery's id, which is the event's."`
}

func (f *function) replayDelivery(ctx context.Context, in *replayDeliveryInput) (seckill.Delivery, error) {
	found, err := f.getWebhook(ctx, &idInput{ID: in.ID})
	if err != nil {
		return seckill.Delivery{}, err
	}
	replayed, err := f.ledger.Replay(ctx, found.ID, []string{seckill.CleanKeyword(in.Event)}, f.now())
	if err != nil {
		return seckill.Delivery{}, err
	}
	return replayed[0], nil
}

// Replayed is what one call did of a webhook's failed deliveries.
type Replayed struct {
	Replayed   int    `json:"replayed"`
	NextCursor string `json:"nextCursor,omitempty" doc:"Present if there may be more."`
}

type replayFailedInput struct {
	ID string `path:"id"`
	Resumable
}

func (f *function) replayFailed(ctx context.Context, in *replayFailedInput) (Replayed, error) {
	done, deadline := Replayed{NextCursor: in.Cursor}, f.deadline()
	found, err := f.getWebhook(ctx, &idInput{ID: in.ID})
	if err != nil {
		return done, err
	}
	for {
		page, err := f.ledger.Deliveries(ctx, found.ID, seckill.DeliveryFailed, seckill.PageRequest{Limit: replaysPerPage, Cursor: done.NextCursor})
		if err != nil {
			return done, err
		}
		events := make([]string, len(page.Items))
		for i, delivery := range page.Items {
			events[i] = delivery.ID
		}
		_, err = f.ledger.Replay(ctx, found.ID, events, f.now())
		done = Replayed{Replayed: done.Replayed + len(events), NextCursor: page.NextCursor}
		if err != nil || done.NextCursor == "" || f.now().After(deadline) {
			return done, err
		}
	}
}
