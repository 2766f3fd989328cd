package httpapi

import (
	"net/http"
	"strings"

	"seckill/shared/seckill"
)

// ETag returns the value of the header Etag for a body.
func ETag(body string) string { return `"` + seckill.Digest(body) + `"` }

// Conditional returns the response, or a 304 with its headers if the request's If-None-Match shows
// that the client has it already.
func Conditional(request *Request, response Response) Response {
	tag := response.Headers["Etag"]
	if tag != "" && strings.Contains(Header(request, "If-None-Match"), tag) {
		return Response{StatusCode: http.StatusNotModified, Headers: response.Headers}
	}
	return response
}
