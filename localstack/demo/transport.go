package demo

import (
	"net/http"
	"net/http/httptest"
)

// inProcess hands requests straight to the API, because the demo is loaded before the stack serves its port.
type inProcess struct{ api http.Handler }

func (p inProcess) RoundTrip(request *http.Request) (*http.Response, error) {
	incoming := request.Clone(request.Context())
	incoming.RequestURI = request.URL.RequestURI()
	incoming.RemoteAddr = "127.0.0.1:0"
	response := httptest.NewRecorder()
	p.api.ServeHTTP(response, incoming)
	return response.Result(), nil
}
