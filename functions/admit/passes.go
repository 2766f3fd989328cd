package admit

import (
	"cmp"
	"context"
	"time"

	"seckill/shared/antibot/challenge"
	"seckill/shared/antibot/suspects"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

// ChallengeRequest asks for a challenge.
type ChallengeRequest struct {
	Kind string `json:"kind,omitempty" maxLength:"20" doc:"The sale's kind by default. work is always allowed, and needs no sight."`
}

type challengeInput struct {
	ID   string `path:"id"`
	Body *ChallengeRequest
}

func (f *function) createChallenge(ctx context.Context, in *challengeInput) (challenge.Challenge, error) {
	return visit(ctx, f, in.ID, func(cached *cachedSale, visitor *suspects.Visit) (challenge.Challenge, error) {
		if err := cached.sale.CheckPassWindow(f.now()); err != nil {
			return challenge.Challenge{}, err
		}
		return f.challenges.Issue(ctx, cached.sale, visitor.Buyer, visitor.Network, cmp.Or(in.Body, &ChallengeRequest{}).Kind)
	})
}

// PassRequest answers a challenge. It is empty where the sale has none.
type PassRequest struct {
	ChallengeID string    `json:"challengeId,omitempty" maxLength:"2048"`
	Answer      rest.Text `json:"answer,omitempty"`
}

// Pass is what a buyer shows when buying.
type Pass struct {
	Pass      string         `json:"pass" doc:"Send it as the header Sale-Pass, to any sale of the group."`
	ExpiresAt time.Time      `json:"expiresAt"`
	Ticket    seckill.Ticket `json:"ticket,omitempty" doc:"In a queue sale: compare it with the sale's turn."`
}

type passInput struct {
	ID   string `path:"id"`
	Body *PassRequest
}

func (f *function) createPass(ctx context.Context, in *passInput) (Pass, error) {
	return visit(ctx, f, in.ID, func(cached *cachedSale, visitor *suspects.Visit) (Pass, error) {
		sale := cached.sale
		request := cmp.Or(in.Body, &PassRequest{})
		if err := sale.CheckPassWindow(f.now()); err != nil {
			return Pass{}, err
		}
		pass := seckill.Pass{ExpiresAt: sale.EndsAt, Solved: sale.Challenged()}
		if sale.Challenged() {
			solved, err := f.challenges.Check(ctx, sale.ID, visitor.Buyer, request.ChallengeID, string(request.Answer))
			if err != nil {
				return Pass{}, err
			}
			visitor.SolvedKind = solved.Kind
			visitor.SolvedIn = solved.Took
		}
		if sale.HasLine() {
			entrant, err := f.entrants.Join(ctx, sale.ID, visitor.Buyer, func() seckill.Entrant { return cached.line.Enter(visitor.Buyer, f.now()) })
			if err != nil {
				return Pass{}, err
			}
			pass.Ticket = entrant.Ticket
			f.requestAdvance(ctx, cached, entrant.Ticket)
		}
		return Pass{Pass: f.key.SignPass(pass, sale.ID, visitor.Buyer), ExpiresAt: pass.ExpiresAt, Ticket: pass.Ticket}, nil
	})
}

// requestAdvance has the line advanced now if a ticket that is not yet called can change it. If the
// line has spare units, the buyer need not wait. If it is open, it may have to close.
func (f *function) requestAdvance(ctx context.Context, cached *cachedSale, ticket seckill.Ticket) {
	if (cached.line.Spare || cached.line.Open) && ticket > cached.line.Called {
		f.checks.RequestNow(ctx, cached.sale.ID)
	}
}
