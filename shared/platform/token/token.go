// Package token mints and verifies the HS256 bearer tokens of buyers and admins.
package token

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// Role is a kind of caller. Each has its own audience and secret.
type Role struct {
	Audience       string
	SecretVariable string
}

// The roles.
var (
	Buyer = Role{Audience: "seckill", SecretVariable: "SECKILL_BUYER_SECRET"}       //nolint:gosec // A variable's name.
	Admin = Role{Audience: "seckill-admin", SecretVariable: "SECKILL_ADMIN_SECRET"} //nolint:gosec // A variable's name.
)

const (
	// MinSecretBytes is the size of the hash, as RFC 7518 requires of an HS256 key.
	MinSecretBytes = 32

	maxTokenBytes = 8 << 10
	// A merchant's clock may run ahead of ours when it sets nbf. Expiry gets no such grace.
	notBeforeGrace = time.Minute
)

// Caller is who a token speaks for.
type Caller struct {
	Subject string
	// Scope is the claim of that name. The words of a list have spaces between them.
	Scope string
}

// Key mints and verifies one role's tokens. It is safe for concurrent use.
type Key struct {
	audience string
	secret   []byte
	parser   *jwt.Parser
}

// NewKey refuses a secret that is too short.
func NewKey(role Role, secret string) (*Key, error) {
	if len(secret) < MinSecretBytes {
		return nil, fmt.Errorf("the secret has %d bytes and needs %d or more", len(secret), MinSecretBytes)
	}
	// Verify judges the claims itself, against the caller's clock and with a message for each fault.
	parser := jwt.NewParser(jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithoutClaimsValidation())
	return &Key{audience: role.Audience, secret: []byte(secret), parser: parser}, nil
}

// FromEnv returns the role's key from its variable.
func FromEnv(env *platform.Env, role Role) *Key {
	return platform.Parse(env, role.SecretVariable, func(secret string) (*Key, error) { return NewKey(role, secret) })
}

// Mint signs a token for the caller.
func (k *Key) Mint(caller Caller, expires time.Time) (string, error) {
	if err := seckill.CheckBuyer(caller.Subject); err != nil {
		return "", err
	}
	minted := jwt.MapClaims{"sub": caller.Subject, "aud": k.audience, "exp": expires.Unix()}
	if caller.Scope != "" {
		minted["scope"] = caller.Scope
	}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, minted).SignedString(k.secret)
}

// Verify checks the value of an Authorization header. Every error has the code unauthorized.
func (k *Key) Verify(authorization string, now time.Time) (Caller, error) {
	scheme, text, _ := strings.Cut(authorization, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return refuse("send a token in the header `Authorization: Bearer TOKEN`")
	}
	if len(text) > maxTokenBytes {
		return refuse("the token is longer than %d bytes", maxTokenBytes)
	}
	var got claims
	parsed, err := k.parser.ParseWithClaims(strings.TrimSpace(text), &got, func(*jwt.Token) (any, error) { return k.secret, nil })
	switch {
	case errors.Is(err, jwt.ErrTokenMalformed):
		return refuse("the token is malformed: it must be a JWT")
	case parsed.Method != jwt.SigningMethodHS256:
		return refuse("the token is not signed with the HS256 algorithm")
	case err != nil:
		return refuse("the token's signature does not match the secret of the audience %q", k.audience)
	}
	return k.checkClaims(&got, now)
}

func (k *Key) checkClaims(got *claims, now time.Time) (Caller, error) {
	subject, subjectOK := got.Subject.text()
	scope, scopeOK := got.scope()
	// Times are seconds since 1970.
	expiresAt, expiresOK := got.ExpiresAt.number()
	notBefore, notBeforeOK := got.NotBefore.number()
	switch {
	case got.hasRepeat():
		return refuse("the token has one of sub, aud, exp, nbf and scope twice")
	case !subjectOK || !expiresOK || !notBeforeOK:
		return refuse("the token is malformed: it must be a JWT whose sub is a string in UTF-8, and whose exp and nbf are numbers")
	case !scopeOK:
		return refuse("the token's scope must be a string or a list of strings")
	case !got.isFor(k.audience):
		return refuse("the token's audience (aud) must be %q", k.audience)
	case got.ExpiresAt.absent():
		return refuse("the token has no expiry (exp)")
	case float64(now.Unix()) >= math.Floor(expiresAt):
		return refuse("the token has expired")
	case float64(now.Add(notBeforeGrace).Unix()) < notBefore:
		return refuse("the token is not valid yet (nbf)")
	case seckill.CheckBuyer(subject) != nil:
		return refuse("the token's subject (sub) must have 1 to %d characters", seckill.MaxBuyerChars)
	}
	return Caller{Subject: subject, Scope: scope}, nil
}

func refuse(format string, args ...any) (Caller, error) {
	return Caller{}, seckill.Errorf(seckill.CodeUnauthorized, format, args...)
}
