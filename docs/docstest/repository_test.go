package docstest

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

var (
	// skippedFolders hold what is built or installed, and not written by us.
	skippedFolders = []string{".git", ".aws-sam", ".cache", "bin", "dist", "node_modules", "test-results", "playwright-report"}
	textExtensions = []string{"", ".css", ".go", ".html", ".js", ".json", ".lua", ".md", ".sh", ".toml", ".ts", ".yaml", ".yml"}
)

// maxTextBytes leaves out binaries that have no extension.
const maxTextBytes = 1 << 20

// repository is the files that the docs can refer to.
type repository struct {
	files fs.FS
	// texts has the content of each text file, by its path.
	texts map[string]string
}

func readRepository(t *testing.T, files fs.FS) repository {
	t.Helper()
	repo := repository{files: files, texts: map[string]string{}}
	require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains(skippedFolders, entry.Name()) {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() || info.Size() > maxTextBytes || !slices.Contains(textExtensions, path.Ext(name)) {
			return err
		}
		content, err := fs.ReadFile(files, name)
		repo.texts[name] = string(content)
		return err
	}))
	return repo
}

func thisRepository(t *testing.T) repository {
	t.Helper()
	return readRepository(t, os.DirFS(Root(t)))
}

// exists reports whether a file or a folder matches the path, which may have a `*`.
func (r repository) exists(pattern string) bool {
	matches, err := fs.Glob(r.files, path.Clean(pattern))
	return err == nil && len(matches) > 0
}

// code returns the text of all the Go files under these folders, without their tests.
func (r repository) code(folders ...string) string {
	var code strings.Builder
	for name, content := range r.texts {
		top, _, _ := strings.Cut(name, "/")
		if slices.Contains(folders, top) && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			code.WriteString(content)
		}
	}
	return code.String()
}

// page is what the checks need of a Markdown file.
type page struct {
	headings, links []string
	// spans is the text in backticks. rows has the same for the first two cells of each table's row.
	spans []string
	rows  [][]string
}

func parsePage(markdown string) page {
	source := []byte(markdown)
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	var parsed page
	for _, node := range descendants(document) {
		switch node := node.(type) {
		case *ast.Heading:
			parsed.headings = append(parsed.headings, plainText(node, source))
		case *ast.Link:
			parsed.links = append(parsed.links, string(node.Destination))
		case *ast.Image:
			parsed.links = append(parsed.links, string(node.Destination))
		case *extensionast.TableRow:
			parsed.rows = append(parsed.rows, spansInFirstCells(node, source))
		}
	}
	parsed.spans = spansIn(document, source)
	return parsed
}

func descendants(parent ast.Node) (nodes []ast.Node) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		nodes = append(append(nodes, child), descendants(child)...)
	}
	return nodes
}

func spansIn(parent ast.Node, source []byte) (spans []string) {
	for _, node := range descendants(parent) {
		if node.Kind() == ast.KindCodeSpan {
			spans = append(spans, plainText(node, source))
		}
	}
	return spans
}

func spansInFirstCells(row ast.Node, source []byte) []string {
	spans := spansIn(row.FirstChild(), source)
	if row.ChildCount() > 1 {
		spans = append(spans, spansIn(row.FirstChild().NextSibling(), source)...)
	}
	return spans
}

func plainText(parent ast.Node, source []byte) string {
	var plain strings.Builder
	for _, node := range descendants(parent) {
		if leaf, isText := node.(*ast.Text); isText {
			plain.Write(leaf.Value(source))
		}
	}
	return plain.String()
}
