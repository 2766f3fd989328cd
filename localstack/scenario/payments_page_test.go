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

	"github.com/stretchr/testify/require"

	"seckill/shared/platform/token"
)

// The few forms of shell that the page uses. A line of any other form fails the test.
var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	shellWord  = regexp.MustCompile(`'[^']*'|"(\\.|[^"])*"|\S+`)
	mintLine   = regexp.MustCompile(`^(\w+)="Authorization: Bearer \$\(seckill token --(admin|buyer) (\w+)\)"$`)
	keepLine   = regexp.MustCompile(`^(\w+)=\$\((curl .*) \| jq -r \.(\w+)\)$`)
)

// reader follows a page's examples as a shell would.
type reader struct {
	stripeWorld
	variables map[string]string
}

func TestThePaymentsPagesExamplesRun(t *testing.T) {
	r := reader{stripeWorld: startWithStripe(t), variables: map[string]string{}}
	page, err := os.ReadFile("../../docs/payments.md")
	require.NoError(t, err)
	for _, block := range shellBlock.FindAllStringSubmatch(string(page), -1) {
		for line := range strings.Lines(strings.NewReplacer("\n  ", " ", "\n#>", " #>", "\n\n", "\n").Replace(block[1])) {
			command, wanted, _ := strings.Cut(strings.TrimSpace(line), " #> ")
			r.follow(command, wanted)
		}
	}
	require.Len(t, r.ordersOf(r.variables["SALE"]), 3)
}

func (r reader) follow(command, wanted string) {
	mint, keep := mintLine.FindStringSubmatch(command), keepLine.FindStringSubmatch(command)
	switch {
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
	eventually(r.t, command+" gives what the page says", func() bool {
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
