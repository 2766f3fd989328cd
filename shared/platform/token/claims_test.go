package token_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/token"
)

// verifyClaims signs the claims exactly as they are written. $AUD and $EXP stand for good values.
func verifyClaims(t *testing.T, claims string) (token.Caller, error) {
	t.Helper()
	key, _ := mint(t, token.Admin)
	claims = strings.NewReplacer("$AUD", `"seckill-admin"`, "$EXP", fmt.Sprint(expiry.Unix())).Replace(claims)
	encode := base64.RawURLEncoding.EncodeToString
	signed := encode([]byte(`{"alg":"HS256"}`)) + "." + encode([]byte("{"+claims+"}"))
	signature, err := jwt.SigningMethodHS256.Sign(signed, []byte(secret))
	require.NoError(t, err)
	return key.Verify("Bearer "+signed+"."+encode(signature), expiry.Add(-time.Hour))
}

func TestAClaimInAnotherLetterCaseIsAnotherClaim(t *testing.T) {
	const exact = `"sub":"mallory","aud":$AUD,"exp":$EXP,"scope":"read"`
	for _, other := range []string{
		`"Sub":"victim"`, `"SUB":"victim"`, `"ſub":"victim"`, `"\u017fub":"victim"`, `"Sub":1,"Sub":2`,
		`"Aud":"shop"`, `"AUD":"shop"`, `"Exp":1`, `"EXP":1`, `"Nbf":9999999999`, `"NBF":9999999999`,
		`"Scope":""`, `"SCOPE":null`, `"ſcope":"support"`, `"name":"half a pair \ud83d"`, `"user":{"sub":"victim"}`,
	} {
		for _, claims := range []string{exact + "," + other, other + "," + exact} {
			got, err := verifyClaims(t, claims)
			require.NoError(t, err, claims)
			assert.Equal(t, token.Caller{Subject: "mallory", Scope: "read"}, got, claims)
		}
	}
}

func TestUnclearClaimsAreRefused(t *testing.T) {
	for claims, cause := range map[string]string{
		`"Sub":"ann","aud":$AUD,"exp":$EXP`:                             "subject",
		`"sub":"ann","Aud":$AUD,"exp":$EXP`:                             "audience",
		`"sub":"ann","aud":$AUD,"EXP":$EXP`:                             "no expiry",
		`"sub":"ann","aud":$AUD,"exp":1,"EXP":$EXP`:                     "expired",
		`"sub":"ann","aud":$AUD,"exp":$EXP,"sub":"bob"`:                 "twice",
		`"sub":"ann","aud":$AUD,"exp":$EXP,"\u0073ub":"bob"`:            "twice",
		`"sub":"ann","aud":$AUD,"exp":$EXP,"scope":"read","scope":null`: "twice",
		`"sub":"ann","aud":$AUD,"exp":"$EXP"`:                           "numbers",
		`"sub":"ann","aud":$AUD,"exp":1e999`:                            "numbers",
		`"sub":"ann","aud":$AUD,"exp":$EXP,"scope":1`:                   "list of strings",
		`"sub":"ann","aud":$AUD,"exp":$EXP,"scope":["read",1]`:          "list of strings",
		`"sub":"ann\ud800","aud":$AUD,"exp":$EXP`:                       "UTF-8",
		"\"sub\":\"Jos\xe9\",\"aud\":$AUD,\"exp\":$EXP":                 "UTF-8",
	} {
		_, err := verifyClaims(t, claims)
		assert.ErrorContains(t, err, cause, claims)
	}
}

func TestASubjectIsReadExactly(t *testing.T) {
	longest := strings.Repeat("😀", 255)
	for written, want := range map[string]string{
		`a\/b\n`: "a/b\n", `\uFFFD` + "\uFFFD": "\uFFFD\uFFFD", longest: longest, strings.Repeat(`\ud83d\ude00`, 255): longest,
	} {
		got, err := verifyClaims(t, `"sub":"`+written+`","aud":$AUD,"exp":$EXP`)
		require.NoError(t, err)
		assert.Equal(t, want, got.Subject)
	}
}

func TestWhatEachScopeMeans(t *testing.T) {
	for scope, want := range map[string]string{
		`null`: "owner", `""`: "owner",
		`"read"`: "read", `"READ"`: "read", `"readonly"`: "read", `"read-only"`: "read", `"export,read"`: "read", `"orders:read"`: "read",
		`"support read"`: "read", `["read"]`: "read", `["openid","Support"]`: "support", `"warehouse, support"`: "support warehouse",
		`"intern"`: "", `"admin"`: "", `"owner"`: "", `"no-support"`: "", `" "`: "", `[]`: "", `[""]`: "", `[null]`: "", `["intern"]`: "",
	} {
		got, err := verifyClaims(t, `"sub":"ann","aud":$AUD,"exp":$EXP,"scope":`+scope)
		require.NoError(t, err, scope)
		assert.Equal(t, want == "owner", got.IsOwner(), scope)
		if !got.IsOwner() {
			assert.Equal(t, want, strings.Join(got.KnownScopes(), " "), scope)
		}
	}
}

func TestAScopeOnlyInAnotherLetterCaseGivesNoRole(t *testing.T) {
	for other, owner := range map[string]bool{
		`"Scope":"read"`: false, `"SCOPE":["support"]`: false, `"Scope":1`: false, `"Scope":"read","SCOPE":null`: false,
		`"Scope":""`: true, `"Scope":null`: true, `"Scope":"read","scope":""`: true,
	} {
		got, err := verifyClaims(t, `"sub":"ann","aud":$AUD,"exp":$EXP,`+other)
		require.NoError(t, err, other)
		assert.Equal(t, owner, got.IsOwner(), other)
		assert.Empty(t, got.KnownScopes(), other)
	}
}
