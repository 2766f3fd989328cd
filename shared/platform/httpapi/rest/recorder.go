package rest

import (
	"net/http"
	"strings"

	"seckill/shared/platform/httpapi"
)

// recorder collects what the router writes.
type recorder struct {
	header http.Header
	status int
	body   strings.Builder
}

func (r *recorder) Header() http.Header            { return r.header }
func (r *recorder) WriteHeader(status int)         { r.status = status }
func (r *recorder) Write(data []byte) (int, error) { return r.body.Write(data) }

// response makes a reply private unless its operation said otherwise, and gives public ones an ETag.
func (r *recorder) response() httpapi.Response {
	response := httpapi.Response{StatusCode: r.status, Body: r.body.String(), Headers: map[string]string{"Cache-Control": "no-store"}}
	for name, values := range r.header {
		response.Headers[name] = strings.Join(values, ", ")
	}
	if strings.HasPrefix(response.Headers["Cache-Control"], "public") {
		response.Headers["Etag"] = httpapi.ETag(response.Body)
	}
	return response
}
