package policy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/aws/smithy-go/middleware"

	"seckill/localstack/template"
	"seckill/shared/platform"
)

// Recorder notes what the instances of one function need. Its zero value is ready.
type Recorder struct {
	mu      sync.Mutex
	needs   map[Need]bool
	unknown error
}

// Watch has the host's calls to AWS and OpenSearch recorded, and returns it.
func (r *Recorder) Watch(host *platform.Host) *platform.Host {
	note := middleware.InitializeMiddlewareFunc("Policy", func(ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler) (middleware.InitializeOutput, middleware.Metadata, error) {
		r.note(NeedsOf(in.Parameters))
		return next.HandleInitialize(ctx, in)
	})
	host.AWS.APIOptions = append(slices.Clip(host.AWS.APIOptions), func(stack *middleware.Stack) error {
		// First, so that it sees the call before a test redirects or fails it.
		return stack.Initialize.Add(note, middleware.Before)
	})
	opened := host.Opened
	host.Opened = func(pool io.Closer) {
		// The only HTTP pool that an instance opens is OpenSearch's.
		if transport, ok := pool.(interface {
			RegisterProtocol(scheme string, first http.RoundTripper)
		}); ok {
			transport.RegisterProtocol("http", searchTap{r})
		}
		opened(pool)
	}
	return host
}

// searchTap sees each request, and leaves the sending to the transport.
type searchTap struct{ recorder *Recorder }

func (t searchTap) RoundTrip(request *http.Request) (*http.Response, error) {
	t.recorder.note([]Need{NeedOfSearch(request)}, nil)
	return nil, http.ErrSkipAltProtocol
}

func (r *Recorder) note(needs []Need, unknown error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.needs == nil {
		r.needs = map[Need]bool{}
	}
	for _, need := range needs {
		r.needs[need] = true
	}
	if unknown != nil {
		r.unknown = unknown
	}
}

// Judge says of each grant whether a call has used it. The error names what the role would deny.
func (r *Recorder) Judge(statements []template.Statement) (used map[*Grant]bool, err error) {
	role, err := NewRole(statements)
	if err != nil {
		return nil, err
	}
	used = map[*Grant]bool{}
	for i := range role {
		used[&role[i]] = false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	denied := map[string]Need{}
	for need := range r.needs {
		if grant := role.Allowing(need); grant != nil {
			used[grant] = true
		} else {
			denied[need.Action+" on "+need.Resource] = need
		}
	}
	err = r.unknown
	for _, what := range slices.Sorted(maps.Keys(denied)) {
		if example := denied[what]; example.Key != "" {
			what += fmt.Sprintf(" (%s %s)", example.Key, example.Value)
		}
		err = errors.Join(err, errors.New("its role would deny "+what))
	}
	return used, err
}
