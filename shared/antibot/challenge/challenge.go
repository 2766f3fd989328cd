// Package challenge issues and checks the captchas and proofs of work that a buyer solves to get a pass.
//
// Issuing stores nothing: a challenge's id is its answer and time of issue, encrypted. Each challenge
// allows one attempt, which is recorded in DynamoDB so that losing Redis cannot allow a second.
package challenge

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strings"
	"time"

	"seckill/shared/platform"
	"seckill/shared/platform/ratelimit"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

// Lifetime is how long a challenge can be answered.
const Lifetime = 5 * time.Minute

// Challenge is what the client gets.
type Challenge struct {
	ID        string    `json:"id"`
	Kind      string    `json:"kind" enum:"work,image,math,slider"`
	ExpiresAt time.Time `json:"expiresAt"`

	Algorithm string `json:"algorithm,omitempty" doc:"work: SHA-256. The fields of work are those of an ALTCHA challenge."`
	Challenge string `json:"challenge,omitempty" doc:"work: the hash, in hex, of the salt followed by the answer in decimal."`
	Salt      string `json:"salt,omitempty"`
	MaxNumber int64  `json:"maxNumber,omitempty" doc:"work: the answer is no larger."`
	Signature string `json:"signature,omitempty"`

	Prompt      string `json:"prompt,omitempty" doc:"What to do with the picture."`
	Image       string `json:"image,omitempty" doc:"A data: URI."`
	Width       int    `json:"width,omitempty"`
	Height      int    `json:"height,omitempty"`
	Alternative string `json:"alternative,omitempty" doc:"The kind to ask for instead, which needs no sight."`

	Piece     string `json:"piece,omitempty" doc:"slider: a data: URI. The answer is the x of its left edge, in the image's pixels, when it fills the gap."`
	PieceSize int    `json:"pieceSize,omitempty" doc:"slider: the piece's width and height."`
	PieceY    int    `json:"pieceY,omitempty" doc:"slider: the y of the piece's top edge."`
}

// Solved describes a right answer.
type Solved struct {
	Kind string
	// Took runs from issue to answer. For work it is scaled to a challenge of average size,
	// so that it measures the solver's speed and not its luck.
	Took time.Duration
}

// Challenges issues and checks challenges.
type Challenges struct {
	sealer   sealer
	limiter  ratelimit.Limiter
	attempts *Attempts
	random   *rand.Rand
	now      func() time.Time
}

// New returns challenges that are sealed with a key derived from the buyers' secret.
func New(host *platform.Host) *Challenges {
	return &Challenges{
		sealer:  platform.Parse(host.Env, token.Buyer.SecretVariable, newSealer),
		limiter: ratelimit.New(host), attempts: NewAttempts(host), random: host.Rand, now: host.Now,
	}
}

// Issue makes a challenge for this buyer and sale, within the sale's rate limits.
// kind must be the sale's own or work. The default is the sale's own.
func (c *Challenges) Issue(ctx context.Context, sale seckill.Sale, buyer, network, kind string) (Challenge, error) {
	own := sale.Challenge
	if _, ok := puzzles[own]; !ok {
		return Challenge{}, seckill.Errorf(seckill.CodeWrongState, "this sale has no challenge")
	}
	kind = cmp.Or(strings.ToLower(strings.TrimSpace(kind)), own)
	if kind != own && kind != seckill.ChallengeWork {
		return Challenge{}, seckill.Errorf(seckill.CodeInvalid, "kind must be the sale's own, which is %s, or work", own)
	}
	if err := c.checkRateLimits(ctx, sale, buyer, network); err != nil {
		return Challenge{}, err
	}
	challenge, answer, err := puzzles[kind].create(c.random)
	if err != nil {
		return Challenge{}, err
	}
	issuedAt := seckill.Instant(c.now())
	challenge.ID = c.sealer.seal(record{Kind: kind, Answer: answer, IssuedAt: issuedAt}, sale.ID, buyer, c.random)
	challenge.Kind = kind
	challenge.ExpiresAt = issuedAt.Add(Lifetime)
	return challenge, nil
}

// Check judges an answer, which uses up the challenge's one attempt. Every refusal has the code wrong_answer.
func (c *Challenges) Check(ctx context.Context, sale seckill.SaleID, buyer, id, answer string) (Solved, error) {
	now := c.now()
	id = strings.TrimSpace(id)
	answer = strings.TrimSpace(answer)
	if id == "" || answer == "" {
		return refuse("this sale has a challenge: send its id as challengeId, and an answer")
	}
	issued, serial, ok := c.sealer.open(id, sale, buyer)
	if !ok {
		return refuse("challengeId is not one that this buyer got for this sale")
	}
	expiresAt := issued.IssuedAt.Add(Lifetime)
	if !now.Before(expiresAt) {
		return refuse("the challenge has expired; ask for a new one")
	}
	// Record the attempt before judging it, so that a failure of the store reveals nothing about the answer.
	first, err := c.attempts.Spend(ctx, serial, expiresAt)
	switch {
	case err != nil:
		return Solved{}, err
	case !first:
		return refuse("the challenge has had its one attempt; ask for a new one")
	case !puzzles[issued.Kind].accepts(answer, issued.Answer):
		return refuse("the answer is wrong; ask for a new challenge")
	}
	took := now.Sub(issued.IssuedAt)
	if issued.Kind == seckill.ChallengeWork {
		took = atAverageWork(took, issued.Answer)
	}
	return Solved{Kind: issued.Kind, Took: took}, nil
}

func refuse(detail string) (Solved, error) {
	return Solved{}, &seckill.Error{Code: seckill.CodeWrongAnswer, Detail: detail}
}
