//go:build emulator

package lambdas

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/cmd/seckill/doctor"
	"seckill/cmd/seckill/rehearsal"
	"seckill/tools/servers"
)

// Nothing of our own runner takes part here: SAM transforms the template, and ministack makes its
// resources, routes the requests, polls the queues and runs the binaries.
func (s shipped) testDeployment(t *testing.T) {
	ministack, err := servers.Ministack(t.Context())
	require.NoError(t, err)
	defer ministack.Stop()
	secrets := servers.Seckill{BuyerSecret: s.stack.Options.BuyerSecret, AdminSecret: s.stack.Options.AdminSecret}

	command := exec.CommandContext(t.Context(), "sam", "deploy", "--template-file", filepath.Join(s.built, "template.yaml"),
		"--config-file", filepath.Join(s.root, "samconfig.toml"), "--stack-name", "seckill-test", "--region", "us-east-1", "--no-confirm-changeset",
		"--parameter-overrides", "Target=local", hostArchitecture, "RedisUrl="+s.stack.Options.RedisURL, "RedisTimeout=5s",
		"LocalBuyerSecret="+secrets.BuyerSecret, "LocalAdminSecret="+secrets.AdminSecret)
	command.Env = append(servers.Environ(), "SAM_CLI_TELEMETRY=0", "SAM_CLI_POLL_DELAY=0.5", "AWS_ENDPOINT_URL="+ministack.URL)
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s\n%s", output, ministack.Log())
	api := regexp.MustCompile(`https://(\w+)\.execute-api`).FindSubmatch(output)
	require.NotNil(t, api, "%s", output)

	url := ministack.URL + "/_aws/execute-api/" + string(api[1]) + "/live"
	require.NoError(t, servers.Answers(url+"/api/health")(t.Context()))
	target, err := secrets.Target(url)
	require.NoError(t, err)
	report, err := rehearsal.Run(t.Context(), target, rehearsal.Plan{Buyers: 100, Stock: 10, Concurrency: 4, Patience: time.Minute})
	require.NoError(t, err, ministack.Log())
	assert.Equal(t, 10, report.Orders)
	assert.True(t, report.OK, "%+v", report)
	assertDoctorsFindings(t, target)
}

// ministack's Scheduler fires by itself. Its gateway decodes a path before the function gets it, which doctor must notice.
func assertDoctorsFindings(t *testing.T, target rehearsal.Target) {
	t.Helper()
	report, err := doctor.Run(t.Context(), doctor.Target{API: target.API, BuyerKey: target.BuyerKey, AdminKey: target.AdminKey},
		doctor.Options{Patience: 2 * time.Minute})
	require.NoError(t, err)
	outcomes := map[doctor.Outcome][]string{}
	for _, result := range report.Results {
		outcomes[result.Outcome] = append(outcomes[result.Outcome], result.Name)
	}
	assert.Equal(t, []string{"scripts", "order", "timer"}, outcomes[doctor.Pass], "%+v", report)
	assert.Equal(t, []string{"encoded-path"}, outcomes[doctor.Fail], "%+v", report)
}
