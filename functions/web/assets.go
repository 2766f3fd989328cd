package web

import (
	"embed"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"strings"
	"sync"

	"seckill/shared/platform/httpapi"
	"seckill/shared/seckill"
)

//go:generate go run ./bundle

// bundles are made from the sources in site.
//
//go:embed dist
var bundles embed.FS

// Only text is served: a REST API passes nothing else unless its type is declared as binary.
var mediaTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml",
	".txt": "text/plain; charset=utf-8",
}

// file is a page or an asset.
type file struct {
	body    string
	headers map[string]string
}

func newFile(body, mediaType, cacheControl string) file {
	return file{body: body, headers: map[string]string{
		"Content-Type": mediaType, "Cache-Control": cacheControl, "Etag": httpapi.ETag(body),
	}}
}

func (f file) serve(request *httpapi.Request) httpapi.Response {
	return httpapi.Conditional(request, httpapi.Response{StatusCode: http.StatusOK, Headers: maps.Clone(f.headers), Body: f.body})
}

// assets are the site's files. They all sit under a hash of their contents, so caches may keep
// them for ever, and a page never gets scripts of two releases.
type assets struct {
	// root is relative, so that the site also works under an API's stage.
	root  string
	files map[string]file
}

var loadAssets = sync.OnceValues(func() (*assets, error) {
	files := map[string]file{}
	var contents []string
	err := fs.WalkDir(bundles, ".", func(name string, _ fs.DirEntry, err error) error {
		mediaType, served := mediaTypes[path.Ext(name)]
		if err != nil || !served {
			return err
		}
		body, err := bundles.ReadFile(name)
		asset := newFile(string(body), mediaType, "public, max-age=31536000, immutable")
		files[strings.TrimPrefix(name, "dist/")] = asset
		contents = append(contents, name+asset.headers["Etag"])
		return err
	})
	return &assets{root: "./assets/" + seckill.Digest(contents...)[:12] + "/", files: files}, err
})

func (a *assets) find(requestPath string) (file, bool) {
	name, ours := strings.CutPrefix("."+requestPath, a.root)
	asset, found := a.files[name]
	return asset, ours && found
}
