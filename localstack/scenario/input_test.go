package scenario

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

// books is all that a refused request must leave as it was.
func (w *world) books(sale string) []any {
	return []any{w.Settle(sale), w.OrdersOf(sale), string(w.Admin().Get("/api/admin/sales").Expect(http.StatusOK).Body)}
}

func TestBadInputNamesItsCauseAndChangesNothing(t *testing.T) {
	w := start(t)
	sku := w.CreateProduct(nil)
	sale := w.CreateSale(fields{"sku": sku})
	before := w.books(sale)
	ann, admin := w.Buyer("ann"), w.Admin()
	buy := func(body any) stacktest.Response { return ann.Buy(sale, body) }
	create := func(overrides fields) stacktest.Response {
		if _, given := overrides["sku"]; !given {
			overrides["sku"] = sku
		}
		return admin.Post("/api/admin/sales", w.SaleBody(overrides))
	}
	edit := func(body any) stacktest.Response { return admin.Patch(stacktest.AdminSale(sale), body) }
	restock := func(body any) stacktest.Response { return admin.Post(stacktest.AdminSale(sale)+"/stock", body) }
	huge := fields{"metadata": fields{"a": strings.Repeat("x", httpapi.MaxBodyBytes)}}
	statuses := map[string]int{"invalid": 422, "too_large": 413, "not_found": 404}

	for _, row := range []struct {
		name        string
		response    stacktest.Response
		code, cause string
	}{
		{"buy, cut short", buy(`{"quantity":`), "invalid", "JSON"},
		{"buy, a form", buy(`quantity=2`), "invalid", "JSON"},
		{"buy, not UTF-8", buy([]byte{0xff, 0xfe}), "invalid", "JSON"},
		{"buy, Latin-1", buy("{\"metadata\":{\"note\":\"caf\xe9\"}}"), "invalid", "UTF-8"},
		{"edit, Latin-1", edit("{\"name\":\"Th\xe9\"}"), "invalid", "UTF-8"},
		{"buy, an array", buy(`[1]`), "invalid", "object"},
		{"buy, two objects", buy(`{}{}`), "invalid", "more text"},
		{"buy, a misspelt field", buy(`{"qty":2}`), "invalid", "qty"},
		{"buy, oversized", buy(huge), "too_large", "131072"},
		{"buy, zero", buy(`{"quantity":0}`), "invalid", "quantity"},
		{"buy, null", buy(`{"quantity":null}`), "invalid", "quantity"},
		{"buy, negative", buy(`{"quantity":-1}`), "invalid", "quantity"},
		{"buy, fractional", buy(`{"quantity":1.5}`), "invalid", "whole number"},
		{"buy, past the limit", buy(`{"quantity":10001}`), "invalid", "10000"},
		{"buy, past int64", buy(`{"quantity":18446744073709551617}`), "invalid", "quantity"},
		{"buy, quantity as text", buy(`{"quantity":"1"}`), "invalid", "quantity"},
		{"buy, a number in metadata", buy(`{"metadata":{"a":1}}`), "invalid", "metadata"},
		{"buy, much metadata", buy(fields{"metadata": fields{"a": strings.Repeat("x", 1024)}}), "invalid", "1024"},
		{"buy, a long key", ann.WithKey(strings.Repeat("k", 256)).Buy(sale, nil), "invalid", "Idempotency-Key"},
		{"buy, a made-up sale", ann.Buy("spring-sale", nil), "not_found", "sale"},
		{"read, a made-up sale", ann.Get("/api/sales/spring-sale"), "not_found", "sale"},
		{"read, a made-up order", ann.Get("/api/orders/42"), "not_found", "order"},
		{"create, no body", admin.Post("/api/admin/sales", nil), "invalid", "body"},
		{"create, cut short", admin.Post("/api/admin/sales", `{"sku":`), "invalid", "JSON"},
		{"create, oversized", create(huge), "too_large", "131072"},
		{"create, an unknown product", create(fields{"sku": "nothing"}), "invalid", "nothing"},
		{"create, no stock", create(fields{"stock": nil}), "invalid", "stock"},
		{"create, negative stock", create(fields{"stock": -1}), "invalid", "stock"},
		{"create, too much stock", create(fields{"stock": 10_000_001}), "invalid", "10000000"},
		{"create, stock past int64", create(fields{"stock": 1e30}), "invalid", "stock"},
		{"create, a price in major units", create(fields{"price": 99.5}), "invalid", "price"},
		{"create, a negative price", create(fields{"price": -1}), "invalid", "price"},
		{"create, a blank name", create(fields{"name": "  "}), "invalid", "name"},
		{"create, a long name", create(fields{"name": strings.Repeat("名", 201)}), "invalid", "200"},
		{"create, an end before the start", create(fields{"endsAt": stacktest.FromNow(-time.Hour)}), "invalid", "must be after startsAt"},
		{"create, an offset of a day", create(fields{"startsAt": "2027-03-01T09:00:00+24:00"}), "invalid", "offset"},
		{"create, entries close past 9999", create(fields{"entriesCloseAt": "9999-12-31T23:59:59-05:00"}), "invalid", "entriesCloseAt"},
		{"edit, passes before the year 0", edit(fields{"passesFrom": "0000-01-01T00:00:00+08:00"}), "invalid", "passesFrom"},
		{"create, an unknown challenge", create(fields{"challenge": "riddle"}), "invalid", "one of none, work"},
		{"edit, an unknown admission", edit(fields{"admission": "raffle"}), "invalid", "one of race, queue"},
		{"create, no offset", create(fields{"startsAt": "2027-03-01T09:00:00"}), "invalid", "offset"},
		{"create, a limit of zero", create(fields{"limitPerBuyer": 0}), "invalid", "limitPerBuyer"},
		{"create, no time to pay", create(fields{"paymentWindowSeconds": 0}), "invalid", "paymentWindowSeconds"},
		{"create, a negative rate", create(fields{"rateLimits": fields{"perSale": -1}}), "invalid", "perSale"},
		{"create, another currency", create(fields{"currency": "EUR"}), "invalid", "USD"},
		{"create, a misspelt field", create(fields{"limit": 2}), "invalid", "limit"},
		{"edit, stock", edit(fields{"stock": 5}), "invalid", "stock"},
		{"edit, the group", edit(fields{"group": "other"}), "invalid", "group"},
		{"edit, an end before the start", edit(fields{"name": "New", "endsAt": stacktest.FromNow(-time.Hour)}), "invalid", "must be after startsAt"},
		{"edit, no offset", edit(fields{"endsAt": "2099-03-01 09:00"}), "invalid", "offset"},
		{"restock, no delta", restock(`{}`), "invalid", "delta"},
		{"restock, zero", restock(`{"delta":0}`), "invalid", "delta"},
		{"restock, fractional", restock(`{"delta":0.5}`), "invalid", "delta"},
		{"restock, past the limit", restock(`{"delta":9999991}`), "invalid", "10000000"},
		{"restock, the largest int64", restock(`{"delta":9223372036854775807}`), "invalid", "delta"},
		{"restock, the smallest int64", restock(`{"delta":-9223372036854775808}`), "invalid", "delta"},
		{"list, a limit of zero", ann.Get("/api/orders?limit=0"), "invalid", "limit"},
		{"list, a large limit", ann.Get("/api/sales?limit=201"), "invalid", "200"},
		{"list, an unknown status", admin.Get("/api/admin/orders?status=lost"), "invalid", "pending_payment"},
		{"list, no offset", admin.Get("/api/admin/orders?updatedSince=2027-03-01T09:00:00"), "invalid", "offset"},
		{"an unknown route", admin.Get("/api/admin/nothing"), "not_found", "route"},
	} {
		t.Run(row.name, func(t *testing.T) { stacktest.AssertProblem(t, row.response, statuses[row.code], row.code, row.cause) })
	}
	assert.Equal(t, before, w.books(sale))
}

func TestAWellFormedIDOfNoSaleEndsAsNotFound(t *testing.T) {
	w := start(t)
	sale := string(seckill.NewSaleID("", "of another deployment"))
	stacktest.AssertProblem(t, w.Anonymous().Get("/api/sales/"+sale), http.StatusNotFound, "not_found", "sale")
	stacktest.AssertProblem(t, w.Restock(sale, 1), http.StatusNotFound, "not_found", "sale")
	// The gate cannot tell it from a sale that it has lost, until a check has asked the ledger.
	var response stacktest.Response
	stacktest.Eventually(t, "the check is done", func() bool {
		response = w.Buyer("ann").Buy(sale, nil)
		return response.Status != http.StatusServiceUnavailable
	})
	stacktest.AssertProblem(t, response, http.StatusNotFound, "not_found", "sale")
}

func TestBadTokensNameTheirCauseAndChangeNothing(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	before := w.books(sale)
	for role, secret := range map[token.Role]string{token.Buyer: w.Options.BuyerSecret, token.Admin: w.Options.AdminSecret} {
		sign := func(method jwt.SigningMethod, key any, overrides jwt.MapClaims) string {
			claims := jwt.MapClaims{"sub": "ann", "aud": role.Audience, "exp": time.Now().Add(time.Hour).Unix()}
			for name, value := range overrides {
				if claims[name] = value; value == nil {
					delete(claims, name)
				}
			}
			signed, err := jwt.NewWithClaims(method, claims).SignedString(key)
			require.NoError(t, err)
			return "Bearer " + signed
		}
		with := func(overrides jwt.MapClaims) string { return sign(jwt.SigningMethodHS256, []byte(secret), overrides) }
		for _, row := range []struct{ name, header, cause string }{
			{"absent", "", "Authorization: Bearer"},
			{"not a JWT", "Bearer ann", "malformed"},
			{"forged", sign(jwt.SigningMethodHS256, []byte(strings.Repeat("x", 32)), nil), "signature"},
			{"unsigned", sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, nil), "HS256"},
			{"another algorithm", sign(jwt.SigningMethodHS512, []byte(secret), nil), "HS256"},
			{"expired", with(jwt.MapClaims{"exp": time.Now().Unix() - 1}), "expired"},
			{"no expiry", with(jwt.MapClaims{"exp": nil}), "exp"},
			{"not yet valid", with(jwt.MapClaims{"nbf": time.Now().Add(time.Hour).Unix()}), "nbf"},
			{"another audience", with(jwt.MapClaims{"aud": "shop"}), "audience"},
			{"no audience", with(jwt.MapClaims{"aud": nil}), "audience"},
			{"no subject", with(jwt.MapClaims{"sub": nil}), "sub"},
			{"a number as subject", with(jwt.MapClaims{"sub": 42}), "sub is a string"},
			{"a long subject", with(jwt.MapClaims{"sub": strings.Repeat("a", 256)}), "255"},
		} {
			t.Run(role.Audience+", "+row.name, func(t *testing.T) {
				client := w.Anonymous().With("Authorization", row.header)
				responses := []stacktest.Response{client.Post(stacktest.AdminSale(sale)+"/stock", fields{"delta": 1})}
				if role == token.Buyer {
					responses = []stacktest.Response{client.Buy(sale, nil), client.Get("/api/orders")}
				}
				for _, response := range responses {
					stacktest.AssertProblem(t, response, http.StatusUnauthorized, "unauthorized", row.cause)
					assert.Equal(t, "Bearer", response.Header.Get("WWW-Authenticate"))
				}
			})
		}
	}
	assert.Equal(t, before, w.books(sale))
}
