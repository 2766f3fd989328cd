package scenario

import (
	"encoding/json"
	"net/http"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/docs/docstest"
	"seckill/localstack/stacktest"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

// The few forms of shell that the pages use. A line of any other form fails the test.
var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	shellWord  = regexp.MustCompile(`'[^']*'|"(\\.|[^"])*"|\S+`)
	mintLine   = regexp.MustCompile(`^(\w+)="Authorization: Bearer \$\(bin/seckill token --(admin|buyer) (\w+)\)"$`)
	keepLine   = regexp.MustCompile(`^(\w+)=\$\((curl .*) \| jq -r \.(\w+)\)$`)
)

// reader follows a page's examples as a shell would.
type reader struct {
	stripeWorld
	variables map[string]string
}

func TestGettingStartedEndsInAShippedOrder(t *testing.T) {
	r := followPages(t, "docs/getting-started.md")
	order := r.stored(r.variables["ORDER"])
	assert.Equal(t, seckill.StatusPaid, order.Status)
	assert.NotNil(t, order.Fulfilment)
}

func TestTheExamplesOfPaymentsAndRefundsRun(t *testing.T) {
	r := followPages(t, "docs/guides/payments.md", "docs/guides/refunds.md")
	assert.Len(t, r.OrdersOf(r.variables["SALE"]), 2)
}

// followPages runs every shell example of the pages, in order, on one new stack.
func followPages(t *testing.T, pages ...string) reader {
	t.Helper()
	r := reader{stripeWorld: startWithStripe(t), variables: map[string]string{}}
	// A command's further lines, and the `#>` line with its answer, join its first line.
	joinLines := strings.NewReplacer("\n  ", " ", "\n#>", " #>", "\n\n", "\n")
	for _, page := range pages {
		for _, block := range shellBlock.FindAllStringSubmatch(docstest.Read(t, page), -1) {
			for line := range strings.Lines(joinLines.Replace(block[1])) {
				command, wanted, _ := strings.Cut(strings.TrimSpace(line), " #> ")
				r.follow(command, wanted)
			}
		}
	}
	return r
}

func (r reader) follow(command, wanted string) {
	mint, keep := mintLine.FindStringSubmatch(command), keepLine.FindStringSubmatch(command)
	switch {
	case command == "make dev": // The test's stack stands in for it.
	case command == "API=http://127.0.0.1:8080/api":
		r.variables["API"] = "/api"
	case command == "LATER=$(jq -rn 'now + 3600 | todate')":
		r.variables["LATER"] = time.Now().Add(time.Hour).UTC().Format(time.RFC3339)
	case command == `echo "Pay at $CHECKOUT"`:
		require.True(r.t, r.stripe.Pay(path.Base(r.variables["CHECKOUT"]), "Ann Lee"))
		r.deliverNotices()
	case mint != nil:
		role := map[string]token.Role{"admin": token.Admin, "buyer": token.Buyer}[mint[2]]
		r.variables[mint[1]] = "Authorization: Bearer " + r.Token(role, token.Caller{Subject: mint[3]}, time.Now().Add(time.Hour))
	case keep != nil:
		r.variables[keep[1]], _ = r.curl(keep[2], fields{})[keep[3]].(string)
	default:
		want := fields{}
		if wanted != "" {
			require.NoError(r.t, json.Unmarshal([]byte(r.expand(wanted)), &want))
		}
		r.curl(command, want)
	}
}

func (r reader) expand(text string) string {
	return os.Expand(text, func(name string) string {
		require.NotEmpty(r.t, r.variables[name], name)
		return r.variables[name]
	})
}

// curl requires a success that has the wanted fields. It repeats a GET until then.
func (r reader) curl(command string, want fields) (answer fields) {
	words := shellWord.FindAllString(command, -1)
	for i, word := range words {
		if words[i] = strings.Trim(word, "'"); word[0] != '\'' {
			words[i] = r.expand(strings.ReplaceAll(strings.Trim(word, `"`), `\"`, `"`))
		}
	}
	require.Equal(r.t, []string{"curl", "-s"}, words[:2], command)
	client, method, body := r.Anonymous(), http.MethodGet, any(nil)
	for i := 3; i < len(words); i += 2 {
		if words[i] == "-d" {
			method, body = http.MethodPost, words[i+1]
			continue
		}
		require.Equal(r.t, "-H", words[i], command)
		name, value, _ := strings.Cut(words[i+1], ": ")
		client = client.With(name, value)
	}
	stacktest.Eventually(r.t, command+" gives what the page says", func() bool {
		response := client.Do(method, words[2], body)
		answer = nil
		response.Decode(&answer)
		require.True(r.t, response.Status < 300 && (method == http.MethodGet || hasFields(answer, want)), "%s: %s", command, response.Body)
		return hasFields(answer, want)
	})
	return answer
}

func hasFields(got, want any) bool {
	wanted, isObject := want.(fields)
	if !isObject {
		return got == want
	}
	object, _ := got.(fields)
	for name := range wanted {
		if !hasFields(object[name], wanted[name]) {
			return false
		}
	}
	return true
}
