package redisconn

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"

	"seckill/shared/platform"
)

const (
	// An instance uses one connection. go-redis stops dialling for a second at a time once as
	// many dials have failed as the pool has connections, which would delay the breaker's probe.
	poolSize = 64
	// ElastiCache ends a connection 12 hours after IAM let it in.
	connectionLifetime = 11 * time.Hour
)

// server is what SECKILL_REDIS_URL says. Its query has two settings:
//
//	cluster=true     the server is in cluster mode
//	iam_cache=NAME   sign in to the ElastiCache Serverless cache of that name with IAM
type server struct {
	*redis.Options
	cluster  bool
	iamCache string
}

// parseURL never quotes the URL in an error, since it may hold a password.
func parseURL(text string) (*server, error) {
	address, rawQuery, _ := strings.Cut(text, "?")
	options, addressErr := redis.ParseURL(address)
	query, queryErr := url.ParseQuery(rawQuery)
	if addressErr != nil || queryErr != nil || options.Network != "tcp" {
		return nil, errors.New("not a valid redis:// or rediss:// URL")
	}
	cluster, clusterErr := strconv.ParseBool(cmp.Or(query.Get("cluster"), "false"))
	// ElastiCache keeps a cache's name in lower case, and a token must match it.
	s := &server{Options: options, cluster: cluster, iamCache: strings.ToLower(query.Get("iam_cache"))}
	query.Del("cluster")
	query.Del("iam_cache")
	switch {
	case len(query) > 0:
		return nil, errors.New("its query may have only cluster and iam_cache")
	case clusterErr != nil:
		return nil, errors.New("cluster must be true or false")
	case s.cluster && s.DB != 0:
		return nil, errors.New("a cluster has only database 0")
	case s.iamCache != "" && (s.TLSConfig == nil || s.Username == "" || s.Password != ""):
		return nil, errors.New("iam_cache needs rediss://USER@HOST, with no password")
	case s.TLSConfig == nil:
		return s, nil
	}
	// Read the root certificates now, so that this does not count against the first call's deadline.
	var err error
	s.TLSConfig.RootCAs, err = x509.SystemCertPool()
	return s, err
}

func (s *server) newClient(host *platform.Host, timeout time.Duration) redis.UniversalClient {
	options := &redis.UniversalOptions{
		Addrs: []string{s.Addr}, DB: s.DB, TLSConfig: s.TLSConfig,
		PoolSize: poolSize, ConnMaxLifetime: connectionLifetime,
		ContextTimeoutEnabled: true, DialTimeout: timeout, ReadTimeout: timeout, WriteTimeout: timeout,
		// One retry replaces a connection that the server closed while the function was frozen.
		MaxRetries: 1, MinRetryBackoff: -1, DialerRetries: 1,
		// Nothing here uses push messages, so skip what negotiates and looks for them.
		Protocol: 2, DisableIdentity: true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	}
	signInWithIAM := iamSignIn(host, s.iamCache, s.Username)
	options.CredentialsProviderContext = func(ctx context.Context) (string, string, error) {
		setInHandshake(ctx, true)
		if s.iamCache != "" {
			return signInWithIAM(ctx)
		}
		return s.Username, s.Password, nil
	}
	options.OnConnect = func(ctx context.Context, _ *redis.Conn) error {
		setInHandshake(ctx, false)
		return nil
	}
	if !s.cluster {
		return redis.NewClient(options.Simple())
	}
	cluster := options.Cluster()
	// The policies would split a command over slots, and it would no longer be atomic.
	cluster.DisableRoutingPolicies = true
	// The cluster client retries by itself, and its default pauses give it time to learn of a failover.
	cluster.MaxRetries = -1
	cluster.MinRetryBackoff = 0
	return redis.NewClusterClient(cluster)
}
