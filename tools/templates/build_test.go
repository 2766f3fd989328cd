package templates

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoParameterDecidesWhatIsBuilt(t *testing.T) {
	for id, resource := range readTemplate(t, "template.yaml").Resources {
		if resource.Type == functionType {
			assert.Equal(t, map[string]string{"BuildMethod": "makefile", "ContextPath": "infra/build"}, resource.Metadata, id)
		}
	}
}

// The compiler is a stand-in here, whose programs print what they were built for.
func TestOneBuildStartsOnEitherArchitecture(t *testing.T) {
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip("this needs make")
	}
	const compiler = `#!/bin/sh
while [ "$1" != -o ]; do shift; done
mkdir -p "${2%/*}" && printf '#!/bin/sh\necho %s\n' "$GOARCH" >"$2" && chmod +x "$2"
`
	tools, built := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(tools, "go"), []byte(compiler), 0o700)) //nolint:gosec // It is a program.
	build := exec.CommandContext(t.Context(), "make", "--makefile", "infra/build/Makefile", "build-BuyFunction")
	build.Dir = "../.."
	build.Env = append(os.Environ(), "PATH="+tools+":"+os.Getenv("PATH"), "ARTIFACTS_DIR="+built)
	output, err := build.CombinedOutput()
	require.NoError(t, err, string(output))

	for host, want := range map[string]string{"aarch64": "arm64\n", "x86_64": "amd64\n"} {
		start := exec.CommandContext(t.Context(), filepath.Join(built, "bootstrap"))
		// Bash keeps a HOSTTYPE that it is given.
		start.Env = []string{"HOSTTYPE=" + host}
		output, err := start.CombinedOutput()
		require.NoError(t, err, string(output))
		assert.Equal(t, want, string(output))
	}
}
