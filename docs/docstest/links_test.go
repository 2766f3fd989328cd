package docstest

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
)

var (
	// repositoryPath is a path from the root. One with a placeholder, such as NAME, is not checked.
	repositoryPath = regexp.MustCompile(`^(\./)?((\.ci|\.github|cmd|docs|events|functions|infra|localstack|shared|tools)/[\w./*-]*|\w+(\.yaml|\.toml|\.go))$`)
	testName       = regexp.MustCompile(`^Test[A-Z]\w+$`)
	makeTarget     = regexp.MustCompile(`^make ([a-z-]+)`)
	identifier     = regexp.MustCompile(`^[A-Za-z][\w.]*$`)
	pageInCode     = regexp.MustCompile(`\bdocs/[\w/-]+\.md(#[\w-]+)?`)
	notInAnchor    = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// symbolPages have tables with files in the first column, and names from those files in the second.
var symbolPages = []string{"docs/internals/tour.md", "docs/internals/adding-a-feature.md"}

// anchorOf is GitHub's anchor for a heading.
func anchorOf(heading string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

// resolves reports whether a path from the root exists, and has its #anchor if it names one.
func (r repository) resolves(target string) bool {
	file, anchor, hasAnchor := strings.Cut(target, "#")
	if !hasAnchor {
		return r.exists(file)
	}
	return slices.ContainsFunc(parsePage(r.texts[file]).headings, func(heading string) bool { return anchorOf(heading) == anchor })
}

func (r repository) hasTest(name string) bool {
	for file, content := range r.texts {
		if strings.HasSuffix(file, "_test.go") && strings.Contains(content, "func "+name+"(") {
			return true
		}
	}
	return false
}

// spanIsStale reports whether text in backticks names a path, a test or a make target that does not exist.
func (r repository) spanIsStale(span string) bool {
	target := makeTarget.FindStringSubmatch(span)
	switch {
	case repositoryPath.MatchString(span):
		return !strings.Contains(span, "NAME") && !r.exists(span)
	case testName.MatchString(span):
		return !r.hasTest(span)
	case target != nil:
		return !strings.Contains(r.texts["Makefile"], "\n"+target[1]+":")
	}
	return false
}

// missingSymbols returns the names in a table's row that are in none of the row's files.
func (r repository) missingSymbols(row []string) (missing []string) {
	var code string
	for _, span := range row {
		code += r.texts[span]
	}
	if code == "" {
		return nil
	}
	for _, span := range row {
		if !identifier.MatchString(span) || repositoryPath.MatchString(span) {
			continue
		}
		name := span[strings.LastIndex(span, ".")+1:]
		if !regexp.MustCompile(`\b` + name + `\b`).MatchString(code) {
			missing = append(missing, span)
		}
	}
	return missing
}

// staleOnPage returns what a Markdown file refers to in vain. Links to other sites are not followed.
func (r repository) staleOnPage(name string) (stale []string) {
	parsed := parsePage(r.texts[name])
	for _, link := range parsed.links {
		target := path.Join(path.Dir(name), link)
		if strings.HasPrefix(link, "#") {
			target = name + link
		}
		if !strings.Contains(link, "://") && !r.resolves(target) {
			stale = append(stale, link)
		}
	}
	// The changelog tells of the past, whose files may be gone.
	if name == "README.md" || strings.HasPrefix(name, "docs/") {
		for _, span := range parsed.spans {
			if r.spanIsStale(span) {
				stale = append(stale, span)
			}
		}
	}
	if slices.Contains(symbolPages, name) {
		for _, row := range parsed.rows {
			stale = append(stale, r.missingSymbols(row)...)
		}
	}
	return stale
}

// staleReferences returns "file: reference" for each that leads nowhere, from a page or from code to a page.
func (r repository) staleReferences() (stale []string) {
	for _, name := range slices.Sorted(maps.Keys(r.texts)) {
		var references []string
		switch {
		case path.Ext(name) == ".md":
			references = r.staleOnPage(name)
		case name != "docs/docstest/links_test.go": // Its own test names pages that do not exist.
			references = slices.DeleteFunc(pageInCode.FindAllString(r.texts[name], -1), r.resolves)
		}
		for _, reference := range references {
			stale = append(stale, fmt.Sprintf("%s: %s", name, reference))
		}
	}
	return stale
}

func TestDocsLinksPathsAndNamesExist(t *testing.T) {
	for _, reference := range thisRepository(t).staleReferences() {
		t.Errorf("%s does not exist: if it has moved or has a new name, correct the reference", reference)
	}
}

func TestTheReadmeLinksToEveryPage(t *testing.T) {
	repo := thisRepository(t)
	links := parsePage(repo.texts["README.md"]).links
	for name := range repo.texts {
		if strings.HasPrefix(name, "docs/") && path.Ext(name) == ".md" && !slices.Contains(links, name) {
			t.Errorf("README.md does not link to %s", name)
		}
	}
}

func TestEachKindOfStaleReferenceIsFound(t *testing.T) {
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"Makefile":           "\ndev: bundles\n",
		"shared/a/a.go":      "// See docs/a.md#whats-new, docs/a.md#gone and docs/gone.md.\nfunc Take() {}",
		"shared/a/a_test.go": "func TestHere(t *testing.T) {}",
		"docs/a.md":          "# What's `new`\n[ok](#whats-new) [no](#old) ![no](b.png) [ok](https://example.com/x)\n```\n[code](x.md)\n```\n",
		"README.md":          "[ok](docs/a.md#whats-new) `shared/a/` `shared/*/a.go` `shared/b` `TestHere` `TestGone` `make dev` `make gone`",
		symbolPages[0]:       "| File | Names |\n|---|---|\n| `shared/a/a.go` | `a.Take`, `Tak` |\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	assert.Equal(t, []string{
		"README.md: shared/b", "README.md: TestGone", "README.md: make gone",
		"docs/a.md: #old", "docs/a.md: b.png",
		"docs/internals/tour.md: Tak",
		"shared/a/a.go: docs/a.md#gone", "shared/a/a.go: docs/gone.md",
	}, readRepository(t, files).staleReferences())
}
