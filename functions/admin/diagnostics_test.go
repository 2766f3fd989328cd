package admin

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/shared/platform"
)

func TestDiagnosticsTellHowTheDeploymentIsSetUp(t *testing.T) {
	with := func(variables map[string]string) diagnostics {
		return newDiagnostics(platform.NewEnv(func(name string) string { return variables[name] }))
	}
	assert.Equal(t, diagnostics{}, with(map[string]string{"SECKILL_REDIS_URL": "redis://127.0.0.1:6379"}))
	assert.Equal(t, diagnostics{cacheUsesIAM: true, hasOpenSearch: true}, with(map[string]string{
		"SECKILL_REDIS_URL":      "rediss://shop@127.0.0.1:6379?cluster=true&iam_cache=shop",
		"SECKILL_OPENSEARCH_URL": "https://127.0.0.1:9200",
	}))
}
