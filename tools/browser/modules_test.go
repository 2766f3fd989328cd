//go:build browser

package browser

import (
	"path/filepath"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/stretchr/testify/require"
)

// importing is an expression for a promise of one of the console's modules. The server has only
// whole pages' bundles, so the module is bundled here, from its source.
func importing(t *testing.T, module string) string {
	t.Helper()
	site, err := filepath.Abs("../../functions/web/site")
	require.NoError(t, err)
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: site, EntryPoints: []string{"admin/" + module}, Bundle: true, Format: api.FormatIIFE, GlobalName: "exported",
		Alias: map[string]string{"preact": "./vendor/preact/preact.mjs", "preact/hooks": "./vendor/preact/hooks.mjs", "htm": "./vendor/htm/htm.mjs"},
	})
	require.Empty(t, result.Errors)
	return "(async () => {" + string(result.OutputFiles[0].Contents) + "return exported; })()"
}
