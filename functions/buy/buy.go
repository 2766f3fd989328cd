// Package buy answers attempts to buy: from the instance's cache when sold out, or else with one call to the
// gate and, for a winner, one to the queue. It never touches the ledger.
package buy

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/gate"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/redisconn"
	"seckill/shared/platform/telemetry"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

var (
	soldOutReply    = httpapi.Problem(gate.ErrSoldOut)
	acceptedHeaders = map[string]string{"Content-Type": "application/json", "Cache-Control": "no-store"}
)

type function struct {
	key    *token.Key
	gate   *gate.Gate
	blocks *blocklist.List
	orders queue.Queue[seckill.Attempt]
	checks gate.Checks
	host   *platform.Host
	log    telemetry.Log
}

// New returns the function.
func New(host *platform.Host) (httpapi.Handler, error) {
	f := &function{
		key: token.FromEnv(host.Env, token.Buyer), gate: gate.New(host), orders: queue.Orders(host),
		checks: gate.NewChecks(host), blocks: blocklist.New(host), host: host, log: host.Log(),
	}
	return httpapi.Recovering(f.log, "buy", f.handle), host.Env.Err()
}

func (f *function) handle(ctx context.Context, event *httpapi.Request) (httpapi.Response, error) {
	now := f.host.Now()
	// The token comes before any answer, or a forged one could learn who holds an order.
	caller, err := f.key.Verify(httpapi.Header(event, "Authorization"), now)
	if err != nil {
		return httpapi.Problem(err), nil
	}
	request, err := readRequest(event)
	if err != nil {
		return httpapi.Problem(err), nil
	}
	// A block or a bad pass is not refused here but by the gate. Only it can tell that the request
	// repeats one that has won, and such a repeat must get its order.
	requester := gate.Requester{Network: httpapi.ClientNetwork(event)}
	requester.Blocked = f.blocks.Check(ctx, caller.Subject, requester.Network, now) != nil
	if !requester.Blocked && f.gate.KnownSoldOut(request.sale, caller.Subject, now) {
		return soldOutReply, nil
	}
	var passErr error
	pass := httpapi.Header(event, "Sale-Pass")
	if pass != "" {
		requester.Pass, passErr = f.key.VerifyPass(pass, request.sale, caller.Subject, now)
	}

	ctx, cancel := platform.WithReplyTime(telemetry.WithRequest(ctx, event.RequestContext.RequestID))
	defer cancel()
	id := seckill.NewOrderID(request.sale, caller.Subject, seckill.KeyOrRandom(request.idempotencyKey, f.host.Rand))
	err = f.takeAndQueue(ctx, seckill.Attempt{OrderID: id, Buyer: caller.Subject, Purchase: request.purchase}, requester)
	if passErr != nil && seckill.CodeOf(err) == seckill.CodePassRequired {
		err = passErr // It says what is wrong with the pass that was sent.
	}
	if httpapi.IsInternal(err) {
		return httpapi.ReportInternal(ctx, f.log, event, "buy", err, slog.String("orderId", string(id))), nil
	}
	f.logOutcome(ctx, id, err)
	if err != nil {
		return httpapi.Problem(err), nil
	}
	body, err := json.Marshal(seckill.Queued(id))
	return httpapi.Response{StatusCode: http.StatusAccepted, Headers: acceptedHeaders, Body: string(body)}, err
}

// takeAndQueue takes a hold at the gate and queues the attempt.
// It returns nil only if the queue or the ledger has the attempt.
func (f *function) takeAndQueue(ctx context.Context, attempt seckill.Attempt, requester gate.Requester) error {
	verdict, err := f.gate.Take(ctx, attempt, requester)
	if err != nil {
		return err
	}
	if verdict.WantsCheck {
		defer f.checks.Request(ctx, attempt.OrderID.Sale())
	}
	if !verdict.Unconfirmed {
		return verdict.Refusal
	}
	// A failed send may have been stored, so the hold is never undone.
	// The buyer's retry sends the attempt again, and failing that reconcile does.
	attempt.SaleVersion = verdict.SaleVersion
	return f.orders.Send(ctx, attempt)
}

func (f *function) logOutcome(ctx context.Context, id seckill.OrderID, err error) {
	order := slog.String("orderId", string(id))
	code := seckill.CodeOf(err)
	switch {
	case err == nil:
		f.log.Info(ctx, "accepted", order, telemetry.Count("BuyAccepted", 1))
	case errors.Is(err, gate.ErrSoldOut) || code == seckill.CodeNotYourTurn:
		// Not logged: a line for every loser in a crowd would cost more than answering them.
	case code == seckill.CodeRateLimited:
		f.log.Info(ctx, "rate limited", order, telemetry.Count("BuyRateLimited", 1))
	case code == seckill.CodeUnavailable || errors.Is(err, redisconn.ErrOpen):
		f.log.Info(ctx, "unavailable", order, telemetry.Error(err), telemetry.Count("BuyUnavailable", 1))
	case code == "":
		f.log.Warn(ctx, "unavailable", order, telemetry.Error(err), telemetry.Count("BuyUnavailable", 1))
	default:
		f.log.Info(ctx, "refused", order, slog.String("code", string(code)), telemetry.Count("BuyRefused", 1))
	}
}
