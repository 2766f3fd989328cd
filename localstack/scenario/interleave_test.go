package scenario

import (
	"net/http"
	"slices"
	"testing"

	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"

	"seckill/localstack"
	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
)

var writeOperations = []string{
	"DynamoDB_20120810.TransactWriteItems", "DynamoDB_20120810.PutItem", "DynamoDB_20120810.UpdateItem", "DynamoDB_20120810.DeleteItem",
}

// race puts a second writer between a first one's reads and its write, with no goroutines or timing.
// Each condition on a write has such a test, which tools/mutants names.
type race struct {
	*localstack.Deployment
	t *testing.T
	// other is the second writer. Tests also use it to prepare and to look.
	other *ledger.Ledger
}

func startRace(t *testing.T) *race {
	t.Helper()
	d := stores(t)
	return &race{Deployment: d, t: t, other: ledgerOn(d.Host("AdminFunction"))}
}

// interrupted returns a ledger whose first write is sent only after meanwhile has run.
func (r *race) interrupted(meanwhile func()) *ledger.Ledger {
	return ledgerOn(r.interruptedHost(meanwhile))
}

func (r *race) interruptedHost(meanwhile func()) *platform.Host {
	host, ran := r.Host("AdminFunction"), false
	next := host.AWS.HTTPClient
	host.AWS.HTTPClient = smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
		if !ran && slices.Contains(writeOperations, request.Header.Get("X-Amz-Target")) {
			ran = true
			meanwhile()
		}
		return next.Do(request)
	})
	r.t.Cleanup(func() { assert.True(r.t, ran, "the first writer never wrote") })
	return host
}

func newLedger(d *localstack.Deployment) *ledger.Ledger {
	return ledgerOn(d.Host("PlaceFunction"))
}

func ledgerOn(host *platform.Host) *ledger.Ledger { return ledger.New(host, webhooks.NewStore(host)) }
