// Package docstest keeps the docs true to the code. Its tests check links, paths and names, and
// it lets other packages' tests generate parts of a page.
package docstest

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the docs")

// Root returns the repository's folder, from a test anywhere in its main module.
func Root(t *testing.T) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	require.FailNow(t, "the test runs outside the module")
	return ""
}

// Read returns a file by its path from the repository's root.
func Read(t *testing.T, path string) string {
	t.Helper()
	text, err := fs.ReadFile(os.DirFS(Root(t)), path)
	require.NoError(t, err)
	return string(text)
}

// Generated requires that the page has the content between `<!-- generated: name -->` and
// `<!-- /generated -->`. With -update it writes the content there instead.
func Generated(t *testing.T, page, name, content string) {
	t.Helper()
	opening, closing := "<!-- generated: "+name+" -->\n", "<!-- /generated -->\n"
	before, rest, opened := strings.Cut(Read(t, page), opening)
	current, after, closed := strings.Cut(rest, closing)
	require.True(t, opened && closed, "%s lacks the marks for its generated part %q", page, name)

	// Without the blank lines, some renderers take a mark for a part of the table.
	content = "\n" + strings.TrimSpace(content) + "\n\n"
	if *update {
		require.NoError(t, os.WriteFile(filepath.Join(Root(t), page), []byte(before+opening+content+closing+after), 0o600))
		return
	}
	assert.Equal(t, content, current, "%s is out of date: run `make generate`", page)
}

// Header returns the first two lines of a Markdown table.
func Header(titles ...string) string {
	return Row(titles...) + "|" + strings.Repeat("---|", len(titles)) + "\n"
}

// Row returns a line of a Markdown table.
func Row(cells ...string) string {
	var row strings.Builder
	for _, cell := range cells {
		row.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	return row.String() + "|\n"
}

// Code puts text in backticks, unless it is empty.
func Code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}
