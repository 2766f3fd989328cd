package simulation

import (
	"net/http"
	"net/http/httptest"

	"seckill/localstack/faults"
	"seckill/shared/platform"
)

// internet is the hosts that functions can call. A call to one meets every fault that a call to AWS can.
type internet map[string]http.HandlerFunc

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func (hosts internet) equip(instance *faults.Instance, host *platform.Host) {
	host.HTTP = roundTripper(func(request *http.Request) (*http.Response, error) {
		host, reply := request.URL.Host, httptest.NewRecorder()
		what := request.Method + " " + host + request.URL.Path + " " + request.Header.Get("Webhook-Id")
		err := instance.Call(request.Context(), faults.Service(host), what, func() error {
			hosts[host](reply, request.Clone(request.Context()))
			return nil
		})
		if err != nil {
			return nil, err
		}
		return reply.Result(), nil
	})
}
