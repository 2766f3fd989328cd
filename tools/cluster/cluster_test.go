//go:build cluster

package cluster

import (
	"context"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/cmd/seckill/rehearsal"
	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/seckill"
	"seckill/tools/servers"
)

// Less than the minute after which go-redis looks at the cluster again by itself.
const rushPatience = 45 * time.Second

// A process reads its root certificates once, so these share a cluster.
func TestCluster(t *testing.T) {
	c := startCluster(t)
	t.Run("scripts call only what Serverless allows", c.testScripts)
	t.Run("each connection signs in with a new IAM token", c.testIAM)
	t.Run("every feature keeps to one slot and to the allowed commands", c.testFeatures)
	t.Run("a rush outlives a primary that is killed", func(t *testing.T) {
		killed := c.rushThrough(t, (*node).Kill)
		require.NoError(t, killed.Restart(t.Context()))
	})
	t.Run("a rush outlives a primary that hangs", func(t *testing.T) {
		c.rushThrough(t, func(n *node) { assert.NoError(t, n.Freeze()) })
	})
}

func (c *cluster) start(t *testing.T, timeout string) *stacktest.Stack {
	t.Helper()
	return stacktest.Start(t, stacktest.Parameter("RedisTimeout", timeout), func(o *localstack.Options) {
		o.RedisURL = c.url(user+":"+password, "cluster=true")
	})
}

// testScripts reads the sources, so it also covers the branches that no test here takes.
func (c *cluster) testScripts(t *testing.T) {
	admin, shared := c.nodes[0].admin, os.DirFS("../../shared")
	commands, err := admin.Command(t.Context()).Result()
	require.NoError(t, err)
	calls, call := 0, regexp.MustCompile(`(?:redis|server)\.p?call\(\s*['"](\w+)`)
	require.NoError(t, fs.WalkDir(shared, ".", func(name string, _ fs.DirEntry, err error) error {
		if extension := path.Ext(name); err != nil || extension != ".lua" && extension != ".go" {
			return err
		}
		source, err := fs.ReadFile(shared, name)
		for _, found := range call.FindAllStringSubmatch(string(source), -1) {
			command := strings.ToLower(found[1])
			calls++
			if command == "time" && name == "gate/state.lua" {
				continue // Only where PEXPIRETIME is refused. The other tests here run with TIME denied.
			}
			assert.NotContains(t, unavailable, command, name)
			assert.Positive(t, commands[command].FirstKeyPos, "%s calls %s, which has no key", name, command)
		}
		return err
	}))
	assert.Greater(t, calls, 20)
}

func (c *cluster) testIAM(t *testing.T) {
	// botocore gave this signature for the same request, keys and time.
	const token = "gate/?Action=connect&ResourceType=ServerlessCache&User=shop&X-Amz-Algorithm=AWS4-HMAC-SHA256" +
		"&X-Amz-Credential=test%2F20300102%2Feu-west-1%2Felasticache%2Faws4_request&X-Amz-Date=20300102T030405Z" +
		"&X-Amz-Expires=900&X-Amz-Security-Token=session%2F%2B%3D&X-Amz-SignedHeaders=host" +
		"&X-Amz-Signature=bf1863bea6ea477478d3bbc1bab143d86add5cfb6ce87f217231452dd447fd65"
	for _, node := range c.nodes {
		require.NoError(t, node.admin.ACLSetUser(t.Context(), user, ">"+token).Err())
	}
	var clock sync.Mutex
	now := time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)
	host := platform.NewHost(nil, aws.Config{Region: "eu-west-1", Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
		return aws.Credentials{AccessKeyID: "test", SecretAccessKey: "test", SessionToken: "session/+="}, nil
	})}, slog.New(slog.DiscardHandler))
	host.Now = func() time.Time {
		clock.Lock()
		defer clock.Unlock()
		return now
	}
	host.Opened = func(pool io.Closer) {
		t.Cleanup(func() { _ = pool.Close() })
		client, ok := pool.(*redis.ClusterClient)
		require.True(t, ok)
		assert.True(t, 0 < client.Options().ConnMaxLifetime && client.Options().ConnMaxLifetime < 12*time.Hour)
	}
	variables := map[string]string{"SECKILL_STACK": "iam", "SECKILL_REDIS_TIMEOUT": "30s", "SECKILL_REDIS_URL": c.url(user, "cluster=true&iam_cache=Gate")}
	host.Env = platform.NewEnv(func(name string) string { return variables[name] })
	conn := redisconn.Open(host)
	require.NoError(t, host.Env.Err())
	key := conn.Key("tag", "key")
	write := func(ctx context.Context, client redis.Cmdable) error { return client.Set(ctx, key, 1, 0).Err() }
	require.NoError(t, conn.Do(t.Context(), write))

	clock.Lock()
	now = now.Add(time.Hour)
	clock.Unlock()
	require.NoError(t, conn.Do(t.Context(), write), "an open connection needs no token")
	require.NoError(t, c.primaryOf(t, key).admin.ClientKillByFilter(t.Context(), "user", user).Err())
	assert.ErrorContains(t, conn.Do(t.Context(), write), "WRONGPASS", "the next one has a token that the server does not know")
}

// testFeatures asks the servers what they refused, since the product gets by without its cache.
func (c *cluster) testFeatures(t *testing.T) {
	for _, node := range c.nodes {
		require.NoError(t, node.admin.ConfigResetStat(t.Context()).Err())
	}
	stack := c.start(t, "30s")
	admin, buyer := stack.Admin(), stack.Buyer("ana")
	buyer.Get("/api/health").Expect(http.StatusOK)
	for range 4 * shards {
		sku := stack.CreateProduct(nil)
		sale := stack.CreateSale(stacktest.Fields{"sku": sku, "stock": 1, "rateLimits": nil})
		buyer.Buy(sale, nil).Expect(http.StatusAccepted)
		stack.Buyer("ben").Buy(sale, nil).Expect(http.StatusConflict)
		for _, path := range []string{"/api/sales", "/api/sales/" + sale, "/api/products/" + sku, "/api/products?q=" + sku} {
			buyer.Get(path).Expect(http.StatusOK)
		}
		admin.Get("/api/admin/sales/" + sale + "/audit").Expect(http.StatusOK)
	}
	guarded := stack.CreateSale(stacktest.Fields{"challenge": "math", "rateLimits": nil})
	challenge := buyer.Post("/api/sales/"+guarded+"/challenges", nil).Expect(http.StatusCreated).Text("id")
	buyer.Post("/api/sales/"+guarded+"/passes", stacktest.Fields{"challengeId": challenge, "answer": "-1"}).Expect(http.StatusForbidden)
	admin.Get("/api/admin/sales/" + guarded + "/suspects").Expect(http.StatusOK)
	admin.Post("/api/admin/blocks", stacktest.Fields{"cidr": "203.0.113.0/24"}).Expect(http.StatusCreated)
	line := stack.CreateSale(stacktest.Fields{"admission": "queue"})
	pass := buyer.Post("/api/sales/"+line+"/passes", stacktest.Fields{}).Expect(http.StatusCreated).Text("pass")
	require.Eventually(t, func() bool {
		return buyer.With("Sale-Pass", pass).Buy(line, nil).Status == http.StatusAccepted
	}, patience, poll)
	admin.Post("/api/admin/reconcile", nil).Expect(http.StatusOK)
	for _, node := range c.nodes {
		assert.NotRegexp(t, "errorstat_(CROSSSLOT|NOPERM|ERR)", node.admin.Info(t.Context(), "errorstats").Val(), node.admin.Do(t.Context(), "acl", "log").String())
	}
	for _, primary := range c.nodes[:shards] {
		assert.Positive(t, primary.admin.DBSize(t.Context()).Val(), "keys spread over the shards")
	}
}

// rushThrough breaks a sale's primary once a third of the units are won, and returns that node.
func (c *cluster) rushThrough(t *testing.T, fail func(*node)) *node {
	t.Helper()
	const stock = 90
	c.awaitWhole(t)
	stack := c.start(t, "2s")
	target, err := servers.Seckill{BuyerSecret: stack.Options.BuyerSecret, AdminSecret: stack.Options.AdminSecret}.Target(stack.URL)
	require.NoError(t, err)
	var broken *node
	report, err := rehearsal.Run(t.Context(), target, rehearsal.Plan{
		Buyers: 300, Stock: stock, Concurrency: 8, Patience: rushPatience, GateMayBeLost: true,
		Watch: func(progress rehearsal.Progress) {
			if broken == nil && progress.Won >= stock/3 {
				broken = c.primaryOf(t, "{"+seckill.SaleID(progress.SaleID).GroupTag()+"}")
				fail(broken)
			}
		},
	})
	require.NoError(t, err)
	require.NotNil(t, broken)
	require.NotEmpty(t, report.Verdicts)
	for _, verdict := range report.Verdicts {
		assert.True(t, verdict.Held, "%+v", verdict)
	}
	// An instance that was idle throughout learns of a hung primary from its next call, which fails.
	admin, err := target.SignIn(target.AdminKey, "test")
	require.NoError(t, err)
	ctx := t.Context()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		// Holds that place could not confirm are left to reconcile, which would come only after a minute.
		stack.Admin().Post("/api/admin/reconcile", nil)
		audit, err := admin.Audit(ctx, report.SaleID)
		require.NoError(t, err)
		assert.True(t, audit.OK, audit.Problems)
		assert.Equal(t, stock, audit.Held)
	}, rushPatience, poll)
	return broken
}
