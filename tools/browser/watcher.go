//go:build browser

package browser

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// Request is one that a page has sent.
type Request struct {
	Method string
	URL    *url.URL
	Header http.Header
	Body   string
}

// watcher collects a tab's requests, and what no page may ever do.
type watcher struct {
	mu       sync.Mutex
	sites    []string
	requests []Request
	found    []string
	threw    bool
	// lossy is set when the test itself makes files fail to load.
	lossy bool
}

func newWatcher(site string) *watcher {
	return &watcher{sites: []string{site + "/", "data:", "blob:"}}
}

func (w *watcher) see(event any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		w.found, w.threw = append(w.found, "uncaught: "+describe(event.ExceptionDetails)), true
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" {
			fault := []string{"console.error:"}
			for _, argument := range event.Args {
				fault = append(fault, string(argument.Value)+argument.Description)
			}
			w.found = append(w.found, strings.Join(fault, " "))
		}
	case *log.EventEntryAdded:
		// CSP violations arrive here. So does every refusal by the API, which pages must expect.
		entry := event.Entry
		expected := entry.Source == "network" && (w.lossy || strings.Contains(entry.URL, "/api/"))
		if entry.Level == "error" && !expected {
			w.found = append(w.found, fmt.Sprintf("%s: %s (%s)", entry.Source, entry.Text, entry.URL))
		}
	case *network.EventRequestWillBeSent:
		w.record(event.Request)
	}
}

func describe(thrown *runtime.ExceptionDetails) string {
	if thrown.Exception == nil {
		return thrown.Text
	}
	return thrown.Exception.Description + string(thrown.Exception.Value) + " " + thrown.URL
}

func (w *watcher) record(sent *network.Request) {
	address, err := url.Parse(sent.URL)
	if !slices.ContainsFunc(w.sites, func(site string) bool { return strings.HasPrefix(sent.URL, site) }) {
		w.found = append(w.found, "a request to another site: "+sent.URL)
	} else if err == nil {
		request := Request{Method: sent.Method, URL: address, Header: http.Header{}}
		for name, value := range sent.Headers {
			request.Header.Set(name, fmt.Sprint(value))
		}
		for _, part := range sent.PostDataEntries {
			request.Body += string(part.Bytes)
		}
		w.requests = append(w.requests, request)
	}
}

func (w *watcher) faults() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.found)
}

func (w *watcher) crashed() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.threw
}

// Allow lets the page visit another local server, such as a sign-in provider, by its base URL.
func (p *Page) Allow(site string) {
	p.watcher.mu.Lock()
	defer p.watcher.mu.Unlock()
	p.watcher.sites = append(p.watcher.sites, site+"/")
}

// AllowFailedLoads keeps a file that does not load from failing the test.
func (p *Page) AllowFailedLoads() {
	p.watcher.mu.Lock()
	defer p.watcher.mu.Unlock()
	p.watcher.lossy = true
}

// Requests returns what the page has sent so far with a method, to paths that end in a suffix.
func (p *Page) Requests(method, suffix string) []Request {
	p.watcher.mu.Lock()
	defer p.watcher.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.watcher.requests), func(request Request) bool {
		return request.Method != method || !strings.HasSuffix(request.URL.Path, suffix)
	})
}
