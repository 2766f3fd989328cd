//go:build schemathesis

package apifuzz

import (
	"encoding/json"
	"flag"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	assets "seckill"
	"seckill/shared/platform/apiclient"
	"seckill/tools/servers"
)

var (
	seed     = flag.String("seed", "1", "of the generated requests")
	examples = flag.String("examples", "15", "how many requests to generate for each route")
	phases   = flag.String("phases", "fuzzing", "Schemathesis's phases, such as coverage,fuzzing")
)

const (
	buyer  = "ada"
	checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,response_schema_conformance"
)

type fields = map[string]any

func TestNoReplyIsA5xxOrOutsideTheSchema(t *testing.T) {
	seckill, err := servers.BuildSeckill(t.Context())
	require.NoError(t, err)
	dev, err := seckill.Dev(t.Context())
	require.NoError(t, err)
	defer dev.Stop()
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer receiver.Close()
	mint := func(args ...string) string {
		minted, err := seckill.Command(t.Context(), append([]string{"token"}, args...)...).Output()
		require.NoError(t, err)
		return strings.TrimSpace(string(minted))
	}
	g := &guide{buyer: mint("--buyer", buyer), admin: mint("--admin", "fuzz"), receiver: receiver.URL, succeeded: map[string]bool{}}
	g.api, err = url.Parse(dev.URL)
	require.NoError(t, err)
	g.ids = g.populate(t)
	proxy := httptest.NewServer(g.proxy())
	defer proxy.Close()

	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "openapi.json"), assets.OpenAPI, 0o600))
	command := exec.CommandContext(t.Context(), "schemathesis", "run", "openapi.json", "--url", proxy.URL, "--checks", checks,
		"--phases", *phases, "--seed", *seed, "--max-examples", *examples, "--generation-database", "none",
		"--suppress-health-check", "all", "--request-timeout", "60", "--warnings", "off", "--no-color")
	command.Dir, command.Env = dir, servers.Environ()
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s\nseckill dev:\n%s", output, dev.Log())
	t.Logf("%s", output)

	all, missed := g.routes(t)
	t.Logf("never answered with a 2xx: %s", strings.Join(missed, ", "))
	assert.Less(t, len(missed), all/3, "too few requests get past the checks of input")
}

func (g *guide) client(token string) apiclient.Client {
	return apiclient.NewWithHTTP(g.api.String(), http.DefaultClient).As(token)
}

// populate makes a little of everything, and returns the ids.
func (g *guide) populate(t *testing.T) map[string][]string {
	t.Helper()
	post := func(token, path string, body fields) string {
		var made struct{ ID string }
		require.NoError(t, g.client(token).Call(t.Context(), http.MethodPost, path, body, &made), path)
		return made.ID
	}
	post(g.admin, "/api/admin/products", fields{"sku": "shoe", "name": "Shoe", "price": 100})
	post(g.admin, "/api/admin/accounts/"+buyer+"/credits", fields{"amount": 100_000})
	ids := map[string][]string{
		"products": {"shoe"}, "accounts": {buyer},
		"webhooks": {post(g.admin, "/api/admin/webhooks", fields{"url": g.receiver})},
	}
	for _, guard := range [][2]string{{"none", "race"}, {"none", "queue"}, {"slider", "race"}} {
		ids["sales"] = append(ids["sales"], post(g.admin, "/api/admin/sales", fields{
			"sku": "shoe", "name": "Drop", "price": 100, "stock": 1000, "limitPerBuyer": 1000, "challenge": guard[0], "admission": guard[1],
			"startsAt": time.Now().Add(-time.Minute), "endsAt": time.Now().Add(time.Hour),
			"rateLimits": fields{"perBuyer": 0, "perAddress": 0},
		}))
	}
	for range 20 {
		ids["orders"] = append(ids["orders"], post(g.buyer, "/api/sales/"+ids["sales"][0]+"/orders", fields{}))
	}
	for _, order := range ids["orders"][:8] {
		post(g.buyer, "/api/orders/"+g.awaitOrder(t, order)+"/payments", fields{"method": "balance"})
	}
	return ids
}

func (g *guide) awaitOrder(t *testing.T, id string) string {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		var order apiclient.Order
		require.NoError(c, g.client(g.admin).Call(t.Context(), http.MethodGet, "/api/admin/orders/"+id, nil, &order))
		assert.Equal(c, "pending_payment", order.Status)
	}, time.Minute, 20*time.Millisecond)
	return id
}

// routes counts the document's routes, and names those that have never succeeded.
func (g *guide) routes(t *testing.T) (all int, missed []string) {
	t.Helper()
	var document struct{ Paths map[string]map[string]any }
	require.NoError(t, json.Unmarshal(assets.OpenAPI, &document))
	g.mu.Lock()
	defer g.mu.Unlock()
	for path, methods := range document.Paths {
		for method := range methods {
			if all++; !g.succeeded[route(method, path)] {
				missed = append(missed, route(method, path))
			}
		}
	}
	slices.Sort(missed)
	return all, missed
}
