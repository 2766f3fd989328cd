package admin

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

const replaysPerPage = 100

// webhookAPI serves the routes under /api/admin/webhooks.
type webhookAPI struct {
	store  *webhooks.Store
	guard  webhooks.Guard
	random *rand.Rand
	now    func() time.Time
}

func newWebhookAPI(host *platform.Host) *webhookAPI {
	return &webhookAPI{store: webhooks.NewStore(host), guard: webhooks.NewGuard(host.Env), random: host.Rand, now: host.Now}
}

func (w *webhookAPI) routes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "createWebhook", Route: "POST /api/admin/webhooks", Access: rest.Admin, Status: http.StatusCreated, Summary: "Add a webhook",
		Details: "It gets every event from now on. 409 limit_reached past 10 webhooks.",
	}, w.createWebhook)
	rest.Route(api, rest.Operation{ID: "listWebhooks", Route: "GET /api/admin/webhooks", Access: rest.Admin, Summary: "List the webhooks, by id"}, w.listWebhooks)
	rest.Route(api, rest.Operation{ID: "getWebhook", Route: "GET /api/admin/webhooks/{id}", Access: rest.Admin, Summary: "Read a webhook"}, w.getWebhook)
	rest.RouteRaw(api, rest.Operation{
		ID: "deleteWebhook", Route: "DELETE /api/admin/webhooks/{id}", Access: rest.Admin, Summary: "Delete a webhook, and stop its pending deliveries",
	}, w.deleteWebhook)
	rest.Route(api, rest.Operation{
		ID: "enableWebhook", Route: "POST /api/admin/webhooks/{id}/enable", Access: rest.Admin, Summary: "Turn on a webhook that a 410 has turned off",
		Details: "The events that have waited are sent, and retried for a day from now. On a webhook that is on, it changes nothing.",
	}, w.enableWebhook)
	rest.Route(api, rest.Operation{
		ID: "listDeliveries", Route: "GET /api/admin/webhooks/{id}/deliveries", Access: rest.Admin, Summary: "List a webhook's deliveries of the last 30 days, newest first",
	}, w.listDeliveries)
	rest.Route(api, rest.Operation{
		ID: "replayDelivery", Route: "POST /api/admin/webhooks/{id}/deliveries/{event}/replay", Access: rest.Admin, Summary: "Send an event again",
		Details: "It keeps its id, and is retried for another day.",
	}, w.replayDelivery)
	rest.Route(api, rest.Operation{
		ID: "replayFailedDeliveries", Route: "POST /api/admin/webhooks/{id}/replay", Access: rest.Admin, Summary: "Send all of a webhook's failed deliveries again",
	}, w.replayFailed)
}

// WebhookDraft is what a new webhook needs.
type WebhookDraft struct {
	URL string `json:"url" doc:"A public https address. A local stack also takes loopback, over http too."`
}

type createWebhookInput struct {
	rest.Idempotent
	Body WebhookDraft
}

func (w *webhookAPI) createWebhook(ctx context.Context, in *createWebhookInput) (webhooks.KeyedWebhook, error) {
	url, err := w.guard.CheckURL(in.Body.URL)
	if err != nil {
		return webhooks.KeyedWebhook{}, err
	}
	idempotencyKey, err := in.IdempotencyKey(ctx, "", url)
	if err != nil {
		return webhooks.KeyedWebhook{}, err
	}
	return w.store.CreateWebhook(ctx, idempotencyKey, webhooks.NewWebhook(url, idempotencyKey.ID, w.random, w.now()))
}

func (w *webhookAPI) listWebhooks(ctx context.Context, in *struct{ seckill.PageRequest }) (seckill.Page[webhooks.Webhook], error) {
	all, err := w.store.Webhooks(ctx)
	if err != nil {
		return seckill.Page[webhooks.Webhook]{}, err
	}
	return all.Page(in.PageRequest)
}

func (w *webhookAPI) getWebhook(ctx context.Context, in *idInput) (webhooks.Webhook, error) {
	found, err := w.store.Webhook(ctx, seckill.CleanKeyword(in.ID))
	return found.Webhook, err
}

func (w *webhookAPI) deleteWebhook(ctx context.Context, in *idInput) (*struct{}, error) {
	return &struct{}{}, w.store.DeleteWebhook(ctx, seckill.CleanKeyword(in.ID))
}

func (w *webhookAPI) enableWebhook(ctx context.Context, in *idInput) (webhooks.Webhook, error) {
	return w.store.EnableWebhook(ctx, seckill.CleanKeyword(in.ID), w.now())
}

type listDeliveriesInput struct {
	ID     string `path:"id"`
	Status string `query:"status" doc:"pending, delivered or failed."`
	seckill.PageRequest
}

func (w *webhookAPI) listDeliveries(ctx context.Context, in *listDeliveriesInput) (page seckill.Page[webhooks.Delivery], err error) {
	status := webhooks.DeliveryStatus(seckill.CleanKeyword(in.Status))
	if status != "" && !slices.Contains(webhooks.DeliveryStatuses, status) {
		return page, seckill.Errorf(seckill.CodeInvalid, "status must be one of %v", webhooks.DeliveryStatuses)
	}
	found, err := w.getWebhook(ctx, &idInput{ID: in.ID})
	if err != nil {
		return page, err
	}
	return w.store.Deliveries(ctx, found.ID, status, in.PageRequest)
}

type replayDeliveryInput struct {
	ID    string `path:"id"`
	Event string `path:"event" maxLength:"100" doc:"The delivery's id, which is the event's."`
}

func (w *webhookAPI) replayDelivery(ctx context.Context, in *replayDeliveryInput) (webhooks.Delivery, error) {
	found, err := w.getWebhook(ctx, &idInput{ID: in.ID})
	if err != nil {
		return webhooks.Delivery{}, err
	}
	replayed, err := w.store.Replay(ctx, found.ID, []string{seckill.CleanKeyword(in.Event)}, w.now())
	if err != nil {
		return webhooks.Delivery{}, err
	}
	return replayed[0], nil
}

// Replayed is how many of a webhook's failed deliveries one call has replayed.
type Replayed struct {
	Replayed   int    `json:"replayed"`
	NextCursor string `json:"nextCursor,omitempty" doc:"Present if there may be more."`
}

type replayFailedInput struct {
	ID string `path:"id"`
	Resumable
}

func (w *webhookAPI) replayFailed(ctx context.Context, in *replayFailedInput) (Replayed, error) {
	done := Replayed{NextCursor: in.Cursor}
	deadline := w.now().Add(workTime)
	found, err := w.getWebhook(ctx, &idInput{ID: in.ID})
	if err != nil {
		return done, err
	}
	for {
		page, err := w.store.Deliveries(ctx, found.ID, webhooks.DeliveryFailed, seckill.PageRequest{Limit: replaysPerPage, Cursor: done.NextCursor})
		if err != nil {
			return done, err
		}
		events := make([]string, len(page.Items))
		for i, delivery := range page.Items {
			events[i] = delivery.ID
		}
		_, err = w.store.Replay(ctx, found.ID, events, w.now())
		done = Replayed{Replayed: done.Replayed + len(events), NextCursor: page.NextCursor}
		if err != nil || done.NextCursor == "" || w.now().After(deadline) {
			return done, err
		}
	}
}
