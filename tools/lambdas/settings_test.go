//go:build emulator

package lambdas

import (
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/shared/platform/token"
	"seckill/tools/servers"
)

// With these, web mints tokens, and so needs both secrets. It calls the provider only for a login.
var signIn = []string{"SECKILL_OIDC_ISSUER=http://127.0.0.1:1", "SECKILL_OIDC_CLIENT_ID=shop", "SECKILL_PUBLIC_URL=http://127.0.0.1:1"}

func (s shipped) testSecrets(t *testing.T) {
	const short = "only-31-bytes-of-secret-in-here"
	tried := 0
	for function, declared := range s.stack.Functions {
		for _, name := range []string{token.Buyer.SecretVariable, token.Admin.SecretVariable} {
			if _, needed := declared.Variables[name]; !needed {
				continue
			}
			for secret, cause := range map[string]string{"": "not set", short: "the secret has 31 bytes and needs 32 or more"} {
				tried++
				command := exec.CommandContext(t.Context(), s.bootstrap(function))
				command.Env = append(servers.Environ(), servers.Variables(s.stack, function, slices.Concat(signIn, []string{name + "=" + secret})...)...)
				output, err := command.CombinedOutput()
				require.Error(t, err, function)
				assert.Contains(t, string(output), `"msg":"cannot start"`, function)
				assert.Contains(t, string(output), name+": "+cause, function)
				assert.NotContains(t, string(output), short, function)
			}
		}
	}
	assert.Positive(t, tried)
}

// testEdge shows that each main has httpapi.BehindEdge. The samples have no origin secret.
func (s shipped) testEdge(t *testing.T) {
	for function, declared := range s.stack.Functions {
		if len(declared.Routes) > 0 {
			got := s.answer(t, function, "SECKILL_EDGE_ONLY=true", "SECKILL_ORIGIN_SECRET="+strings.Repeat("s", 64))
			assert.Equal(t, http.StatusForbidden, got.StatusCode, function)
			assert.Contains(t, got.Body, "firewall", function)
		}
	}
}

// `sam local invoke` knows no resource's name, so events/env.json must give each one.
func (s shipped) testVariablesFile(t *testing.T) {
	file := readVariablesFile(t, s.root)
	for _, declared := range s.stack.Functions {
		for name, value := range declared.Variables {
			if at := strings.Index(value, localstack.LastingName); at >= 0 {
				assert.True(t, strings.HasSuffix(file[name], value[at:]), "%s should be like %s", name, value)
			}
		}
	}
}
