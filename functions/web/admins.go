package web

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/oauth2"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// person is someone whom the provider has signed in.
type person struct {
	subject string
	claims  map[string]any
	// access lets us ask the provider for more claims.
	access *oauth2.Token
}

// email is empty unless the provider has verified it: at many providers, anyone can type any address.
func (p person) email() string {
	// Some providers send the flag as a string.
	verified := p.claims["email_verified"]
	if verified != true && verified != "true" {
		return ""
	}
	email, _ := p.claims["email"].(string)
	return lowerASCII(email)
}

func (p person) name() string { return cmp.Or(p.email(), p.subject) }

// admins says who may use the console. Its zero value includes nobody.
type admins struct {
	emails      []string
	group       string
	groupsClaim string
}

func readAdmins(env *platform.Env) admins {
	return admins{
		emails:      splitList(lowerASCII(seckill.CleanEmail(env.Optional("SECKILL_ADMIN_EMAILS")))),
		group:       seckill.CleanText(env.Optional("SECKILL_ADMIN_GROUP")),
		groupsClaim: strings.TrimSpace(env.Optional("SECKILL_OIDC_GROUPS_CLAIM")),
	}
}

func (a admins) include(p person) bool {
	groups, isList := p.claims[a.groupsClaim].([]any)
	if !isList {
		groups = []any{p.claims[a.groupsClaim]}
	}
	return slices.Contains(a.emails, p.email()) || a.group != "" && slices.Contains(groups, any(a.group))
}

func (a admins) lacksEmail(p person) bool {
	return len(a.emails) > 0 && (p.claims["email"] == nil || p.claims["email_verified"] == nil)
}

func (a admins) lacksGroups(p person) bool { return a.group != "" && p.claims[a.groupsClaim] == nil }

// needUserInfo reports whether a claim that the ID token lacks could make the person an admin.
func (a admins) needUserInfo(p person) bool {
	return !a.include(p) && (a.lacksEmail(p) || a.lacksGroups(p))
}

// complete fills in, from UserInfo's claims, what the ID token lacks.
func (a admins) complete(p person, info map[string]any) {
	// The two are taken together: a flag from one source says nothing of an address from the other.
	if a.lacksEmail(p) {
		p.claims["email"], p.claims["email_verified"] = info["email"], info["email_verified"]
	}
	if a.lacksGroups(p) {
		p.claims[a.groupsClaim] = info[a.groupsClaim]
	}
}

// whyNot says, for the log, why a person is not an admin. It does not name them.
func (a admins) whyNot(p person) string {
	var causes []string
	switch {
	case len(a.emails) == 0:
	case p.email() == "":
		causes = append(causes, "the provider gave no verified email")
	default:
		causes = append(causes, "the email is not in AdminEmails")
	}
	switch {
	case a.group == "":
	case a.lacksGroups(p):
		causes = append(causes, "the provider gave no claim named "+a.groupsClaim)
	default:
		causes = append(causes, "the groups do not include AdminGroup")
	}
	return cmp.Or(strings.Join(causes, ", and "), "neither AdminEmails nor AdminGroup is set")
}

func splitList(text string) []string {
	return strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(text))
}

// lowerASCII leaves other letters alone. Unicode's rules turn the Kelvin sign into k, which would
// let one address pass for another.
func lowerASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, text)
}
