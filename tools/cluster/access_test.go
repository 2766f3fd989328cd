//go:build cluster

package cluster

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/tools/servers"
)

// startOnOneValkey runs a stack as a user who may do anything, and returns an admin's client of its Valkey.
func startOnOneValkey(t *testing.T) (*stacktest.Stack, *redis.Client) {
	t.Helper()
	valkey, err := servers.Valkey(t.Context())
	require.NoError(t, err)
	t.Cleanup(valkey.Stop)
	address := strings.TrimPrefix(valkey.URL, "redis://")
	admin := redis.NewClient(&redis.Options{Addr: address})
	t.Cleanup(func() { _ = admin.Close() })
	require.NoError(t, admin.ACLSetUser(t.Context(), user, "on", ">"+password, "~*", "+@all").Err())
	stack := stacktest.Start(t, func(o *localstack.Options) { o.RedisURL = "redis://" + user + ":" + password + "@" + address })
	return stack, admin
}

func TestTheGateWorksWithEitherClock(t *testing.T) {
	for denied, used := range map[string]string{"-time": "PEXPIRETIME", "-pexpiretime": "TIME"} {
		t.Run(denied, func(t *testing.T) {
			stack, valkey := startOnOneValkey(t)
			require.NoError(t, valkey.ACLSetUser(t.Context(), user, denied).Err())
			ann := stack.Buyer("ann")
			assert.Equal(t, used, ann.Get("/api/health").Expect(http.StatusOK).Text("clock"))

			at := func(fromNow time.Duration) string { return time.Now().Add(fromNow).Format(time.RFC3339) }
			assert.Equal(t, "not_started", ann.Buy(stack.CreateSale(stacktest.Fields{"startsAt": at(30 * time.Minute)}), nil).Code())
			assert.Equal(t, "ended", ann.Buy(stack.CreateSale(stacktest.Fields{"startsAt": at(-time.Hour), "endsAt": at(-time.Minute)}), nil).Code())
			sale := stack.CreateSale(stacktest.Fields{"stock": 2, "rateLimits": stacktest.Fields{"perBuyerMinute": 1}})
			ann.Buy(sale, nil).Expect(http.StatusAccepted)
			assert.Equal(t, "rate_limited", ann.Buy(sale, nil).Code())
			stack.Buyer("bob").Buy(sale, nil).Expect(http.StatusAccepted)
			assert.Equal(t, "sold_out", stack.Buyer("cy").Buy(sale, nil).Code())
			assert.Contains(t, string(stack.Admin().Post("/api/admin/reconcile", nil).Body), `"failures":[]`)
		})
	}
}

func TestHealthFailsWheneverBuyingDoesAndSaysWhy(t *testing.T) {
	for name, test := range map[string]struct {
		commands [][]any
		reason   string
	}{
		"no clock":       {[][]any{{"acl", "setuser", user, "-time", "-pexpiretime"}}, "script"},
		"no scripts":     {[][]any{{"acl", "setuser", user, "-@scripting"}}, "script"},
		"no hash writes": {[][]any{{"acl", "setuser", user, "-hset"}}, "script"},
		"full":           {[][]any{{"config", "set", "maxmemory-policy", "noeviction", "maxmemory", 1}}, "memory"},
		"wrong password": {[][]any{{"acl", "setuser", user, "resetpass", ">another"}, {"client", "kill", "user", user}}, "sign_in"},
	} {
		t.Run(name, func(t *testing.T) {
			stack, valkey := startOnOneValkey(t)
			sale, ann := stack.CreateSale(nil), stack.Buyer("ann")
			for _, command := range test.commands {
				require.NoError(t, valkey.Do(t.Context(), command...).Err())
			}
			assert.GreaterOrEqual(t, ann.Buy(sale, nil).Status, http.StatusInternalServerError)
			// The later calls meet an open breaker.
			for range 4 {
				health := ann.Get("/api/health").Expect(http.StatusServiceUnavailable)
				assert.Equal(t, test.reason, health.Text("reason"))
				assert.NotRegexp(t, `127\.0\.0\.1|`+user+"|"+password, string(health.Body))
			}
		})
	}
}
