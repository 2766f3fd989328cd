package gate

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/seckill"
)

// ErrSoldOut is the refusal when no unit is left, from the gate or from the instance's cache.
var ErrSoldOut = seckill.Errorf(seckill.CodeSoldOut, "no units are left; the sale's phase says whether unpaid ones may return")

// causeText puts into words the cause that take.lua gives with a refusal.
var causeText = map[string]string{
	// rate_limited: the index of the empty bucket, in the order in which Take names them.
	"1": "this buyer",
	"2": "this buyer in the last minute",
	"3": "this address",
	"4": "all buyers together",
	// pass_required: what the buyer has yet to do.
	"challenge": "solve the sale's challenge",
	"line":      "join the sale's line",
	// not_your_turn: the ticket's status.
	"waiting": "your ticket has not been called yet",
	"missed":  "your turn is over; you can buy again only if the line empties",
}

// Requester is what has been verified of the one who makes an attempt.
type Requester struct {
	Network string
	Blocked bool
	// Pass is the zero value unless the buyer has sent a valid one.
	Pass seckill.Pass
}

// Verdict is the gate's answer to an attempt.
type Verdict struct {
	// Refusal is nil if the attempt has a hold, new or not.
	Refusal error
	// Unconfirmed means that the ledger may not have the attempt, so it must be queued.
	Unconfirmed bool
	SaleVersion int64
	// WantsCheck means that this caller should ask for a check of the sale.
	WantsCheck bool
}

// Take judges an attempt in one call. After an error the attempt may have a hold.
func (g *Gate) Take(ctx context.Context, attempt seckill.Attempt, requester Requester) (Verdict, error) {
	sale := attempt.OrderID.Sale()
	attemptJSON, err := json.Marshal(attempt)
	if err != nil {
		return Verdict{}, wrap(err, "encode an attempt", sale)
	}
	buyer := seckill.KeyOfBuyer(attempt.Buyer)
	mark := markOf(buyer)
	buckets := []string{
		g.conn.Key(sale.GroupTag(), "second:"+string(buyer)),
		g.conn.Key(sale.GroupTag(), "minute:"+string(buyer)),
		saleKey(g.conn, sale, "address:"+requester.Network),
		saleKey(g.conn, sale, "rate"),
	}
	calledAt := g.now()
	reply, err := g.run(ctx, takeScript, sale, buckets,
		string(attempt.OrderID), string(buyer), mark[:],
		attempt.Quantity, attempt.Fingerprint(), attemptJSON,
		requester.Blocked, requester.Pass.Solved, string(requester.Pass.Ticket),
		g.cachedFilterVersion(sale), g.lastSeenTakes(sale, calledAt),
		seckill.MaxUnpaidTime,
	).Slice()
	if err != nil {
		return Verdict{}, err
	}

	// The head of take.lua describes the reply.
	answer := element[string](reply, 0)
	verdict := Verdict{WantsCheck: element[int64](reply, 1) == 1}
	g.recordSeenTakes(sale, element[int64](reply, 2), calledAt)
	number := element[int64](reply, 3)
	switch answer {
	case "won", "placed":
		verdict.Unconfirmed = answer == "won"
		verdict.SaleVersion = number
	case string(seckill.CodeSoldOut):
		// Counted from before the call, so that the entry expires no later than the gate expects.
		g.cacheSoldOut(sale, calledAt.Add(time.Duration(number)*time.Millisecond), reply[4:])
		verdict.Refusal = ErrSoldOut
	default:
		verdict.Refusal = refusal(seckill.Code(answer), number, element[string](reply, 4))
	}
	return verdict, nil
}

func refusal(code seckill.Code, number int64, cause string) error {
	switch code {
	case seckill.CodeNotFound:
		return seckill.ErrNoSale
	case seckill.CodeIdempotencyMismatch:
		return seckill.ErrIdempotencyMismatch
	case seckill.CodeUnavailable:
		return seckill.Errorf(code, "the sale is being loaded; repeat the request in a second")
	case seckill.CodeNotStarted:
		return seckill.Errorf(code, "the sale has not started")
	case seckill.CodeEnded:
		return seckill.Errorf(code, "the sale has ended")
	case seckill.CodePaused:
		return seckill.Errorf(code, "the sale is paused")
	case seckill.CodeBlocked:
		return blocklist.ErrBlocked
	case seckill.CodePassRequired:
		return seckill.Errorf(code, "%s to get a pass, and send that in the header Sale-Pass", causeText[cause])
	case seckill.CodeNotYourTurn:
		return seckill.Errorf(code, "%s", causeText[cause])
	case seckill.CodeLimitReached:
		if cause == seckill.ReasonUnpaidTime {
			return seckill.ErrUnpaidTimeUsedUp
		}
		return seckill.Errorf(code, "the limit is %d for each buyer, and unpaid orders count", number)
	case seckill.CodeInsufficientStock:
		return seckill.Errorf(code, "the quantity is more than the %d left", number)
	case seckill.CodeRateLimited:
		return &seckill.Error{Code: code, Detail: "too many attempts from " + causeText[cause], RetryAfter: time.Duration(number) * time.Millisecond}
	default:
		return fmt.Errorf("the gate gave the unknown answer %q", code)
	}
}
