package token_test

import (
	"encoding/base64"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

var (
	secret = strings.Repeat("s", token.MinSecretBytes)
	expiry = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)
	caller = token.Caller{Subject: "ann", Scope: "orders Read"}
)

func mint(t testing.TB, role token.Role) (*token.Key, string) {
	key, err := token.NewKey(role, secret)
	require.NoError(t, err)
	minted, err := key.Mint(caller, expiry)
	require.NoError(t, err)
	return key, minted
}

func TestATokenIsGoodUpToItsExpiry(t *testing.T) {
	key, minted := mint(t, token.Admin)
	for _, header := range []string{"Bearer " + minted, "bearer  " + minted + " "} {
		got, err := key.Verify(header, expiry.Add(-1))
		require.NoError(t, err)
		assert.Equal(t, caller, got)
	}
	_, err := key.Verify("Bearer "+minted, expiry)
	assert.ErrorContains(t, err, "expired")
}

func TestAFractionOfASecondDoesNotLengthenAToken(t *testing.T) {
	key, _ := mint(t, token.Buyer)
	signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": "ann", "aud": "seckill", "exp": float64(expiry.Unix()) + 0.5}).SignedString([]byte(secret))
	require.NoError(t, err)
	_, err = key.Verify("Bearer "+signed, expiry.Add(900*time.Millisecond))
	assert.ErrorContains(t, err, "expired")
}

func TestAnAudienceMayBeAList(t *testing.T) {
	key, _ := mint(t, token.Buyer)
	for _, row := range []struct {
		audience any
		good     bool
	}{
		{"seckill", true}, {[]any{"shop", map[string]any{}, "seckill"}, true},
		{[]any{"shop"}, false}, {[]any{[]any{"seckill"}}, false}, {map[string]any{"seckill": 1}, false}, {nil, false},
	} {
		signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": "ann", "aud": row.audience, "exp": expiry.Unix()}).SignedString([]byte(secret))
		require.NoError(t, err)
		_, err = key.Verify("Bearer "+signed, expiry.Add(-time.Hour))
		assert.Equal(t, row.good, err == nil, "%v: %v", row.audience, err)
	}
}

func TestRolesStayApartEvenWithOneSecret(t *testing.T) {
	admins, _ := mint(t, token.Admin)
	_, buyers := mint(t, token.Buyer)
	_, err := admins.Verify("Bearer "+buyers, expiry.Add(-time.Hour))
	assert.ErrorContains(t, err, "audience")
}

func TestAShortSecretIsRefused(t *testing.T) {
	_, err := token.NewKey(token.Buyer, secret[1:])
	assert.ErrorContains(t, err, "32")
}

func FuzzATokenWithOtherContentIsUnauthorized(f *testing.F) {
	key, minted := mint(f, token.Buyer)
	signature := minted[strings.LastIndex(minted, "."):]
	for _, header := range []string{`{"alg":"HS256"}`, `{"alg":"none"}`, `{"alg":"unknown"}`, `{"alg":1}`, `{}`, `null`, ``} {
		f.Add([]byte(header), []byte(`{"sub":"bob","aud":"seckill","exp":9999999999}`))
	}
	f.Fuzz(func(t *testing.T, header, claims []byte) {
		text := base64.RawURLEncoding.EncodeToString(header) + "." + base64.RawURLEncoding.EncodeToString(claims) + signature
		_, err := key.Verify("Bearer "+text, expiry.Add(-time.Hour))
		require.Equal(t, text != minted, seckill.CodeOf(err) == seckill.CodeUnauthorized)
	})
}
