// Package localstack runs the stack of template.yaml in one process, and does there what Lambda,
// API Gateway and EventBridge do on AWS. It holds no business logic and emulates no store itself.
package localstack

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	assets "seckill"
	"seckill/shared/platform"
)

// LastingName is the default name of a stack on an AWS endpoint that outlives the process.
const LastingName = "seckill-local"

const defaultMaxInstances = 64

// Options describes a stack. The zero value runs template.yaml on embedded stores.
type Options struct {
	// Name prefixes every resource and Redis key. The default is LastingName with an AWSEndpoint,
	// so that a restart carries on, and otherwise random, so that a lasting Redis has no stale keys.
	Name string
	// RedisURL and AWSEndpoint name servers to use instead of the embedded ones.
	RedisURL    string
	AWSEndpoint string
	// BuyerSecret and AdminSecret are random by default.
	BuyerSecret string
	AdminSecret string
	// Parameters replaces the template's defaults.
	Parameters map[string]string
	// Log gets the runner's and the functions' logs. By default they are dropped.
	Log *slog.Logger

	// Customize may change the host of each new instance. Calls can overlap.
	Customize func(function string, host *platform.Host)
	// WrapHTTP goes around every call to AWS, the runner's own included.
	WrapHTTP func(aws.HTTPClient) aws.HTTPClient
	// Template and Code replace template.yaml and its functions.
	Template []byte
	Code     map[string]Code

	// Only Start reads the rest.

	// Addr is where the API listens. The default is a free loopback port.
	Addr string
	// MaxInstances bounds each function's pool. Events past it wait.
	MaxInstances int
	// VisibilityTimeout, in whole seconds, brings failed messages back sooner than their queue would.
	VisibilityTimeout time.Duration
	// DevPages, if set, serves the paths under /dev/, which no deployment has.
	DevPages http.Handler
	// BeforeServing may call the API before any client can.
	BeforeServing func(ctx context.Context, api http.Handler) error
}

// RandomName returns a stack name that is not in use.
func RandomName() string {
	return "seckill-" + strings.ToLower(rand.Text()[:10])
}

func (o Options) withDefaults() Options {
	if o.AWSEndpoint != "" {
		o.Name = cmp.Or(o.Name, LastingName)
	}
	o.Name = cmp.Or(o.Name, RandomName())
	o.BuyerSecret = cmp.Or(o.BuyerSecret, rand.Text()+rand.Text())
	o.AdminSecret = cmp.Or(o.AdminSecret, rand.Text()+rand.Text())
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	o.Addr = cmp.Or(o.Addr, "127.0.0.1:0")
	o.MaxInstances = cmp.Or(o.MaxInstances, defaultMaxInstances)
	if o.Template == nil {
		o.Template = assets.Template
	}
	if o.Code == nil {
		o.Code = registry
	}
	return o
}
