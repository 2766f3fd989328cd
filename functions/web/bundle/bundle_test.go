package main

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBundlesAreUpToDate(t *testing.T) {
	const advice = "run `make bundles`"
	// Go's test cache knows only of the files that the test itself opens.
	_, err := read(filepath.Join("..", sourceDirectory))
	require.NoError(t, err)
	built, err := build(filepath.Join("..", sourceDirectory))
	require.NoError(t, err)
	committed, err := read(filepath.Join("..", outputDirectory))
	require.NoError(t, err)

	require.Equal(t, slices.Sorted(maps.Keys(built)), slices.Sorted(maps.Keys(committed)), advice)
	for name := range built {
		assert.True(t, bytes.Equal(built[name], committed[name]), "%s is out of date: %s", name, advice)
	}
}

func TestBrokenSourcesStopTheBuild(t *testing.T) {
	for blamed, files := range map[string]map[string]string{
		"gone.js":            {"shop/main.js": `import "./gone.js";`},
		"noSuchName":         {"admin/main.js": `import { noSuchName } from "../lib/html.js"; noSuchName();`},
		"gone.css":           {"shop/extra.css": `@import "gone.css";`},
		"licence of leftpad": {"vendor/leftpad/leftpad.mjs": `export default 1;`},
	} {
		site := t.TempDir()
		require.NoError(t, os.CopyFS(site, os.DirFS(filepath.Join("..", sourceDirectory))))
		for name, text := range files {
			require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(site, name)), 0o750))
			// The text is added to a file that exists, so that its messages stay in use.
			existing, _ := os.ReadFile(filepath.Join(site, name))
			require.NoError(t, os.WriteFile(filepath.Join(site, name), append(existing, text...), 0o600))
		}
		_, err := build(site)
		assert.ErrorContains(t, err, blamed)
	}
}

func TestWritingRemovesOldBundles(t *testing.T) {
	directory := filepath.Join(t.TempDir(), outputDirectory)
	require.NoError(t, write(directory, map[string][]byte{"old/main.js": []byte("old"), "shop/main.js": []byte("first")}))
	wanted := map[string][]byte{"shop/main.js": []byte("second")}
	require.NoError(t, write(directory, wanted))
	written, err := read(directory)
	require.NoError(t, err)
	assert.Equal(t, wanted, written)
}
