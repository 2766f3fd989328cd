package assets_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const (
	module = "seckill"
	domain = "seckill/shared/seckill"
)

// layers runs from the top down. A package may import its own layer and those below.
// A name that ends in /... includes everything under it.
var layers = []struct {
	name     string
	packages []string
}{
	{"commands", []string{"cmd/...", "docs/..."}},
	{"runner", []string{"localstack/..."}},
	{"functions", []string{"functions/..."}},
	{"repair", []string{"shared/repair/..."}},
	{"features", []string{
		"shared/antibot/blocks", "shared/antibot/challenge", "shared/antibot/suspects", "shared/catalog", "shared/line",
		"shared/notify/...", "shared/orders", "shared/payments/...", "shared/sales", "shared/search/...",
	}},
	{"stores", []string{"shared/antibot/blocklist", "shared/gate", "shared/ledger/..."}},
	{"platform", []string{"shared/platform/..."}},
	{"domain", []string{"shared/seckill"}},
}

// depthOf returns the index of a package's layer, or -1.
func depthOf(path string) int {
	path = strings.TrimPrefix(path, module+"/")
	for depth, layer := range layers {
		if slices.ContainsFunc(layer.packages, func(pattern string) bool {
			root, recursive := strings.CutSuffix(pattern, "/...")
			return path == root || recursive && within(path, root)
		}) {
			return depth
		}
	}
	return -1
}

// functionOf returns the name of the function that a package belongs to, or "".
func functionOf(path string) string {
	rest, ok := strings.CutPrefix(path, module+"/functions/")
	if !ok {
		return ""
	}
	name, _, _ := strings.Cut(rest, "/")
	return name
}

// importFault says why one of our packages may not import another package, or returns "".
func importFault(from, to string) string {
	switch {
	case !within(to, module):
		return ""
	case from == module:
		return "the root package is a leaf"
	case to == module && from == domain:
		return "the domain stands alone"
	case to == module:
		return ""
	case depthOf(to) >= 0 && depthOf(to) < depthOf(from):
		return "imports point down"
	case functionOf(from) != "" && functionOf(to) != "" && functionOf(from) != functionOf(to):
		return "functions share code through shared/"
	}
	return ""
}

func TestImportsPointDown(t *testing.T) {
	for _, p := range listPackages(t) {
		if p.ImportPath != module && depthOf(p.ImportPath) < 0 {
			t.Errorf("%s has no layer: give it one in layers_test.go", p.ImportPath)
		}
		for _, imported := range p.Imports {
			if fault := importFault(p.ImportPath, imported); fault != "" {
				t.Errorf("%s imports %s, but %s", p.ImportPath, imported, fault)
			}
		}
		for _, dep := range p.Deps {
			if p.ImportPath == domain && within(dep, "github.com/aws", "github.com/redis", "net/http") {
				t.Errorf("the domain does no I/O, but depends on %s", dep)
			}
		}
	}
}

func TestImportRules(t *testing.T) {
	for _, test := range []struct {
		from, to string
		allowed  bool
	}{
		{"seckill/cmd/seckill", "seckill/localstack/stacktest", true},
		{"seckill/localstack", "seckill", true},
		{"seckill/functions/buy/lambda", "seckill/functions/buy", true},
		{"seckill/shared/repair", "seckill/shared/orders", true},
		{"seckill/functions/buy", "seckill/functions/buyback", false},
		{"seckill/functions/buy", "seckill/localstack", false},
		{"seckill/shared/gate", "seckill/shared/repair", false},
		{"seckill/shared/seckill", "seckill/shared/platform/token", false},
		{"seckill", "seckill/shared/seckill", false},
	} {
		assert.Equal(t, test.allowed, importFault(test.from, test.to) == "", "%s imports %s", test.from, test.to)
	}
}
