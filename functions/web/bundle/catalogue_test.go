package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// smallSite has one message in each section, and a German catalogue that matches them.
func smallSite() fstest.MapFS {
	return fstest.MapFS{
		"notice.html":       {Data: []byte(`{{range t "Reload"}}{{.Text}}{{end}}`)},
		"lib/session.js":    {Data: []byte(`t("Sign in")`)},
		"shop/main.js":      {Data: []byte("t(\"Sign in\"); t(\n  \"{count} of {stock} left\", { count, stock }); split(text)")},
		"admin/main.js":     {Data: []byte(`tMarkup("Open {sale}|button", { sale })`)},
		"languages/en.json": {Data: []byte(`{"name": "English", "requiredContact": "email", "messages": {}}`)},
		"languages/de.json": {Data: []byte(`{"name": "Deutsch", "requiredContact": "email", "messages": {
			"notice": {"Reload": "Neu laden"},
			"lib": {"Sign in": "Anmelden"},
			"shop": {"{count} of {stock} left": {"one": "Das letzte von {stock}{-count}", "other": "Noch {count} von {stock}"}},
			"admin": {"Open {sale}|button": "{sale} öffnen"}}}`)},
	}
}

func TestCataloguesMustMatchTheSources(t *testing.T) {
	_, err := readCatalogues(smallSite())
	require.NoError(t, err)

	const german = "languages/de.json"
	for name, c := range map[string]struct{ file, old, replacement, want string }{
		"missing":             {german, `"Sign in": "Anmelden"`, ``, `lib: "Sign in" is missing; lib/session.js uses it`},
		"missing from notice": {german, `"Reload": "Neu laden"`, ``, `notice: "Reload" is missing`},
		"unused":              {"admin/main.js", `tMarkup(`, `other(`, `admin: "Open {sale}|button" is unused`},
		"unused in English":   {"languages/en.json", `{}`, `{"shop": {"Gone": "Gone"}}`, `shop: "Gone" is unused`},
		"empty":               {german, `"Anmelden"`, `""`, `"Sign in" has no text`},
		"placeholder dropped": {german, `{sale} öffnen`, `öffnen`, `has the placeholders [], and needs [sale]`},
		"placeholder renamed": {german, `Noch {count}`, `Noch {zahl}`, `has the placeholders [stock zahl], and needs [count stock]`},
		"no general form":     {german, `"other"`, `"many"`, `a form named "other"`},
		"unknown form":        {german, `"one"`, `"single"`, `the plural form "single"`},
		"forms with no count": {german, `"Anmelden"`, `{"other": "Anmelden"}`, `need a {count}`},
		"computed message":    {"lib/session.js", `"Sign in"`, `label`, `lib/session.js: a message must be written out`},
		"unknown contact":     {german, `"email"`, `"fax"`, `requiredContact`},
	} {
		t.Run(name, func(t *testing.T) {
			site := smallSite()
			site[c.file].Data = []byte(strings.Replace(string(site[c.file].Data), c.old, c.replacement, 1))
			_, err := readCatalogues(site)
			assert.ErrorContains(t, err, c.want)
		})
	}
}

func TestACatalogueIsNamedForItsLanguageTag(t *testing.T) {
	site := smallSite()
	site["languages/de_AT.json"] = site["languages/de.json"]
	_, err := readCatalogues(site)
	assert.ErrorContains(t, err, "languages/de_AT.json: its name must be a language tag")
}

func TestANewLanguageIsOneFile(t *testing.T) {
	site := t.TempDir()
	require.NoError(t, os.CopyFS(site, os.DirFS(filepath.Join("..", sourceDirectory))))
	chinese, err := os.ReadFile(filepath.Join(site, "languages", "zh-Hans.json"))
	require.NoError(t, err)
	traditional := strings.NewReplacer("立即购买", "立即購買", "资金审计", "資金審計", "页面加载失败", "頁面載入失敗").Replace(string(chinese))
	require.NoError(t, os.WriteFile(filepath.Join(site, "languages", "zh-Hant.json"), []byte(traditional), 0o600))

	files, err := build(site)
	require.NoError(t, err)
	// The bundler breaks long lines, even inside a string.
	has := func(file, text string) bool {
		return strings.Contains(strings.ReplaceAll(string(files[file]), "\\\n", ""), text)
	}
	assert.True(t, has("shop/main.js", "立即購買"))
	assert.True(t, has("admin/main.js", "資金審計"))
	assert.False(t, has("shop/main.js", "資金審計"), "buyers do not load the console's messages")
	assert.True(t, has(noticeFile, `<p lang="zh-Hant">頁面載入失敗`))
}
