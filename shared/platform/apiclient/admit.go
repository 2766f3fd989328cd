package apiclient

import (
	"context"
	"net/http"
	"time"
)

// Work is a proof-of-work challenge.
type Work struct {
	ID        string `json:"id"`
	Algorithm string `json:"algorithm"`
	Challenge string `json:"challenge"`
	Salt      string `json:"salt"`
	MaxNumber int    `json:"maxNumber"`
}

// Answer earns a pass. It is empty where the sale has no challenge.
type Answer struct {
	ChallengeID string `json:"challengeId,omitempty"`
	Answer      string `json:"answer,omitempty"`
}

// Pass lets a buyer buy. In a queue sale it has their ticket.
type Pass struct {
	Pass   string `json:"pass"`
	Ticket string `json:"ticket"`
}

// Turn says which tickets of a queue sale may buy.
type Turn struct {
	After string `json:"after"`
	UpTo  string `json:"upTo"`
	Open  bool   `json:"open"`
}

// Calls reports whether it is this ticket's turn.
func (t Turn) Calls(ticket string) bool { return t.Open || (t.After < ticket && ticket <= t.UpTo) }

// Work asks for a proof-of-work challenge, which every sale with a challenge offers.
func (c Client) Work(ctx context.Context, saleID string) (Work, error) {
	body := map[string]string{"kind": "work"}
	return call[Work](ctx, c, http.MethodPost, salePath(saleID)+"/challenges", body)
}

// Pass asks for a pass. An answer counts once, so a repeat needs a new challenge.
func (c Client) Pass(ctx context.Context, saleID string, answer Answer) (Pass, error) {
	return call[Pass](ctx, c, http.MethodPost, salePath(saleID)+"/passes", answer)
}

// CloseEntries sets when a queue sale's draw is made. It is safe to repeat with the same time.
func (c Client) CloseEntries(ctx context.Context, saleID string, at time.Time) (Sale, error) {
	body := map[string]time.Time{"entriesCloseAt": at}
	return call[Sale](ctx, c, http.MethodPatch, adminSalePath(saleID), body)
}
