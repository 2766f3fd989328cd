//go:build emulator

package lambdas

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
	"seckill/tools/servers"
)

// samples is one story, so its order matters: admin creates the sale that buy buys from.
// Functions that take no HTTP have no status.
var samples = []struct {
	function string
	status   int
}{
	{"AdminFunction", http.StatusCreated},
	{"ShopFunction", http.StatusOK},
	{"WebFunction", http.StatusOK},
	{"AdmitFunction", http.StatusCreated},
	{"BuyFunction", http.StatusAccepted},
	{"PlaceFunction", 0},
	{"OrdersFunction", http.StatusOK},
	{"ExpireFunction", 0},
	{"ApplyFunction", 0},
	{"NotifyFunction", 0},
	{"ReconcileFunction", 0},
	{"IndexFunction", 0},
}

// shipped is the built functions, and a stack for them to use.
type shipped struct {
	root, built, emulator string
	stack                 *localstack.Deployment
}

func (s shipped) bootstrap(function string) string {
	return filepath.Join(s.built, function, "bootstrap")
}

func (s shipped) sample(t *testing.T, function string) []byte {
	t.Helper()
	return readSample(t, s.root, strings.ToLower(strings.TrimSuffix(function, "Function")))
}

func TestBinaries(t *testing.T) {
	root, err := servers.Root(t.Context())
	require.NoError(t, err)
	emulator, err := servers.Tool(t.Context(), "aws-lambda-rie")
	require.NoError(t, err)
	s := shipped{root: root, built: samBuild(t, root), emulator: emulator, stack: startStack(t, root).Deployment}
	var sampled []string
	for _, sample := range samples {
		sampled = append(sampled, sample.function)
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(s.stack.Functions)), sampled, "every function needs a row in samples")

	t.Run("answer their samples", s.testSamples)
	t.Run("refuse to start with a missing or short secret", s.testSecrets)
	t.Run("refuse calls that go round a firewall", s.testEdge)
	t.Run("find a local stack through the variables file", s.testVariablesFile)
	t.Run("deploy into ministack and sell there", s.testDeployment)
}

func (s shipped) testSamples(t *testing.T) {
	for _, sample := range samples {
		t.Run(sample.function, func(t *testing.T) {
			got := s.answer(t, sample.function)
			require.Equal(t, sample.status, got.StatusCode, got.Body)
			if sample.status == http.StatusAccepted {
				var order apiclient.Order
				require.NoError(t, json.Unmarshal([]byte(got.Body), &order))
				assert.NotEmpty(t, order.ID)
				assert.Equal(t, "queued", order.Status)
			}
		})
	}
}

// startStack provides the stores and the samples' product. Its own functions take no messages,
// so whatever happens after that is the binaries' doing.
func startStack(t *testing.T, root string) *stacktest.Stack {
	t.Helper()
	valkey, err := servers.Valkey(t.Context())
	require.NoError(t, err)
	t.Cleanup(valkey.Stop)

	variables := readVariablesFile(t, root)
	secrets := servers.Seckill{BuyerSecret: variables[token.Buyer.SecretVariable], AdminSecret: variables[token.Admin.SecretVariable]}
	stack := stacktest.Start(t, func(o *localstack.Options) {
		o.Name = localstack.LastingName
		o.RedisURL, o.BuyerSecret, o.AdminSecret = valkey.URL, secrets.BuyerSecret, secrets.AdminSecret
	})
	for function := range stack.Functions {
		stack.Pause(function)
	}

	target, err := secrets.Target(stack.URL)
	require.NoError(t, err)
	admin, err := target.SignIn(target.AdminKey, "test")
	require.NoError(t, err)
	_, err = admin.CreateProduct(t.Context(), apiclient.Product{SKU: "sample-sneaker", Name: "Sample sneaker", Price: 12000})
	require.NoError(t, err)
	return stack
}

func readSample(t *testing.T, root, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, "events", name+".json"))
	require.NoError(t, err)
	return text
}

func readVariablesFile(t *testing.T, root string) map[string]string {
	t.Helper()
	var file struct{ Parameters map[string]string }
	require.NoError(t, json.Unmarshal(readSample(t, root, "env"), &file))
	return file.Parameters
}
