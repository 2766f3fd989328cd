package web

import (
	"encoding/json"
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"
	"github.com/stretchr/testify/assert"
)

type claimSet = map[string]any

// splitUser has some claims in the ID token and some in UserInfo. With no userInfo, that call fails.
type splitUser struct {
	subject           string
	idToken, userInfo claimSet
}

func (u splitUser) ID() string { return u.subject }

func (u splitUser) Userinfo([]string) ([]byte, error) {
	if u.userInfo == nil {
		return nil, errors.New("no record of kim@example.com")
	}
	return json.Marshal(u.userInfo)
}

func (u splitUser) Claims(_ []string, base *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	text, err := json.Marshal(base)
	if err != nil {
		return nil, err
	}
	claims := jwt.MapClaims(maps.Clone(u.idToken))
	err = json.Unmarshal(text, &claims)
	return claims, err
}

func TestUserInfoGivesWhatTheIDTokenLacks(t *testing.T) {
	const kim, subject = "kim@example.com", "user-kim"
	verified := claimSet{"sub": subject, "email": kim, "email_verified": true}
	for name, test := range map[string]struct {
		idToken, userInfo claimSet
		// Either the admin's name, or the page's error and a part of the log's line.
		admin, refusal, logged string
	}{
		"only UserInfo has the flag":   {idToken: claimSet{"email": kim}, userInfo: verified, admin: kim},
		"only UserInfo has the email":  {idToken: claimSet{}, userInfo: verified, admin: kim},
		"only UserInfo has the groups": {idToken: claimSet{}, userInfo: claimSet{"sub": subject, "groups": []string{"staff"}}, admin: subject},
		"the ID token is enough":       {idToken: verified, admin: kim},
		"the ID token says unverified": {
			idToken: claimSet{"email": kim, "email_verified": false}, userInfo: verified, refusal: "not_admin", logged: "no verified email",
		},
		"the flag is of another email": {
			idToken: claimSet{"email": kim}, userInfo: claimSet{"sub": subject, "email": "kim@example.org", "email_verified": true},
			refusal: "not_admin", logged: "not in AdminEmails, and the provider gave no claim named groups",
		},
		"UserInfo is of someone else": {
			idToken: claimSet{}, userInfo: claimSet{"sub": "user-ann", "email": kim, "email_verified": true},
			refusal: "unavailable", logged: "another sub",
		},
		"UserInfo fails": {idToken: claimSet{}, refusal: "unavailable", logged: "call UserInfo: status 500"},
	} {
		t.Run(name, func(t *testing.T) {
			v, provider, log := withProviderAndLog(t, variables{"SECKILL_ADMIN_EMAILS": kim, "SECKILL_ADMIN_GROUP": "staff"})
			provider.QueueUser(splitUser{subject: subject, idToken: test.idToken, userInfo: test.userInfo})
			response := v.comeBack(v.logIn("admin"))
			if test.admin != "" {
				assert.Equal(t, test.admin, subjectOf(t, response, console))
				return
			}
			assert.Equal(t, publicURL+"/admin#error="+test.refusal, response.Headers["Location"])
			assert.Contains(t, log.String(), test.logged)
			assert.NotContains(t, log.String(), "kim")
		})
	}
}

func TestABuyerWithTheLongestSubjectSignsInWithoutUserInfo(t *testing.T) {
	v, provider := withProvider(t, variables{"SECKILL_ADMIN_GROUP": "staff"})
	subject := strings.Repeat("s", 255)
	provider.QueueUser(splitUser{subject: subject, idToken: claimSet{}})
	assert.Equal(t, subject, subjectOf(t, v.comeBack(v.logIn("buyer")), storefront))
}
