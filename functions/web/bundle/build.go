package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// apps are the directories that have a main.js and style sheets.
var apps = []string{"shop", "admin"}

// libraries gives the file behind each bare name that a script may import.
var libraries = map[string]string{
	"preact":       "./vendor/preact/preact.mjs",
	"preact/hooks": "./vendor/preact/hooks.mjs",
	"htm":          "./vendor/htm/htm.mjs",
}

const (
	licenseFile   = "licenses.txt"
	licenseBanner = "/*! Includes other people's libraries. Their licences are in ../" + licenseFile + " */"
	// Git and editors cope badly with a file that is one line.
	maxLineLength = 200
)

// build returns what the web function serves, by path. Each file keeps the place of its source,
// so that an address relative to a script still holds.
func build(directory string) (map[string][]byte, error) {
	directory, err := filepath.Abs(directory)
	if err != nil {
		return nil, fmt.Errorf("find the pages' sources: %w", err)
	}
	site := os.DirFS(directory)
	catalogues, err := readCatalogues(site)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	files[noticeFile], err = renderNotice(site, catalogues)
	if err != nil {
		return nil, err
	}
	for _, app := range apps {
		files[app+"/main.js"], err = compileScript(directory, app, catalogues)
		if err != nil {
			return nil, err
		}
		files[app+"/main.css"], err = compileStyles(directory, app)
		if err != nil {
			return nil, err
		}
	}
	files["lib/loader.js"], err = compile(directory, api.BuildOptions{EntryPoints: []string{"lib/loader.js"}, Format: api.FormatIIFE})
	if err != nil {
		return nil, err
	}
	files["lib/icon.svg"], err = fs.ReadFile(site, "lib/icon.svg")
	if err != nil {
		return nil, fmt.Errorf("copy the icon: %w", err)
	}
	files[licenseFile], err = collectLicenses(site)
	if err != nil {
		return nil, err
	}
	return files, nil
}

// compileScript bundles an app with its text in every language, so that a page needs no further file.
func compileScript(directory, app string, catalogues []catalogue) ([]byte, error) {
	module, err := languagesModule(catalogues, app)
	if err != nil {
		return nil, err
	}
	replaceLanguages := api.Plugin{Name: "languages", Setup: func(plugin api.PluginBuild) {
		plugin.OnLoad(api.OnLoadOptions{Filter: `[/\\]lib[/\\]languages\.js$`}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
			return api.OnLoadResult{Contents: &module}, nil
		})
	}}
	return compile(directory, api.BuildOptions{
		EntryPoints: []string{app + "/main.js"}, Format: api.FormatESModule,
		Banner: map[string]string{"js": licenseBanner}, Plugins: []api.Plugin{replaceLanguages},
	})
}

// compileStyles joins the shared style sheet and those in an app's directory, in the order of their names.
func compileStyles(directory, app string) ([]byte, error) {
	sheets, err := fs.Glob(os.DirFS(directory), app+"/*.css")
	if err != nil {
		return nil, fmt.Errorf("list the style sheets of %s: %w", app, err)
	}
	var imports strings.Builder
	for _, sheet := range slices.Concat([]string{"lib/base.css"}, sheets) {
		fmt.Fprintf(&imports, "@import %q;\n", "./"+sheet)
	}
	return compile(directory, api.BuildOptions{Stdin: &api.StdinOptions{Contents: imports.String(), ResolveDir: directory, Loader: api.LoaderCSS}})
}

// compile returns an entry point and all that it imports as one file. A warning is an error.
func compile(directory string, options api.BuildOptions) ([]byte, error) {
	options.AbsWorkingDir = directory
	options.Bundle = true
	options.Alias = libraries
	options.Charset = api.CharsetUTF8
	options.LineLimit = maxLineLength
	// Names are kept, so that a stack trace from a buyer's browser can be read.
	options.MinifyWhitespace = true
	options.MinifySyntax = true
	result := api.Build(options)
	problems := slices.Concat(result.Errors, result.Warnings)
	if len(problems) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles[0].Contents, nil
}

// collectLicenses joins the licence of each vendored library. One without a licence is an error.
func collectLicenses(site fs.FS) ([]byte, error) {
	entries, err := fs.ReadDir(site, "vendor")
	if err != nil {
		return nil, fmt.Errorf("list the vendored libraries: %w", err)
	}
	var all []byte
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		license, err := fs.ReadFile(site, path.Join("vendor", entry.Name(), "LICENSE"))
		if err != nil {
			return nil, fmt.Errorf("read the licence of %s: %w", entry.Name(), err)
		}
		all = fmt.Appendf(all, "==== %s ====\n\n%s\n", entry.Name(), license)
	}
	return all, nil
}
