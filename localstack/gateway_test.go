package localstack_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/httpapi"
)

func echo(_ context.Context, event *request) (response, error) {
	body, err := json.Marshal(event)
	return response{StatusCode: http.StatusOK, Body: string(body)}, err
}

func TestTheMostSpecificRouteWins(t *testing.T) {
	stacktest.Parallel(t)
	client := start(t, web(echo)).Anonymous()
	for _, want := range []request{
		{HTTPMethod: "GET", Path: "/", Resource: "/", PathParameters: map[string]string{}},
		{HTTPMethod: "POST", Path: "/items/new", Resource: "/items/new", PathParameters: map[string]string{}},
		{HTTPMethod: "POST", Path: "/items/a%2Fb", Resource: "/items/{id}", PathParameters: map[string]string{"id": "a%2Fb"}},
		{HTTPMethod: "POST", Path: "/items/a/", Resource: "/items/{id}", PathParameters: map[string]string{"id": "a"}},
		{HTTPMethod: "GET", Path: "/rest/a", Resource: "/rest/{id}", PathParameters: map[string]string{"id": "a"}},
		{HTTPMethod: "PATCH", Path: "/rest/a/b", Resource: "/rest/{proxy+}", PathParameters: map[string]string{"proxy": "a/b"}},
	} {
		var got request
		client.Do(want.HTTPMethod, want.Path, nil).Expect(http.StatusOK).Decode(&got)
		assert.Equal(t, want, request{HTTPMethod: got.HTTPMethod, Path: got.Path, Resource: got.Resource, PathParameters: got.PathParameters})
	}
}

func TestTheEventHasTheRequestAndNothingOfTheLastOne(t *testing.T) {
	stacktest.Parallel(t)
	client := start(t, web(echo)).Anonymous()
	var first, second request
	client.With("X-Forwarded-For", "203.0.113.9").Post("/items/1?a=1&a=%E4%B8%89", []byte{0xff, 0}).Decode(&first)
	client.Post("/items/new", "秒杀").Decode(&second)

	assert.Equal(t, "203.0.113.9", first.Headers["X-Forwarded-For"])
	assert.Equal(t, "127.0.0.1", first.RequestContext.Identity.SourceIP)
	assert.Equal(t, map[string][]string{"a": {"1", "三"}}, first.MultiValueQueryStringParameters)
	assert.Equal(t, "/wA=", first.Body)
	assert.True(t, first.IsBase64Encoded)

	assert.Equal(t, "秒杀", second.Body)
	assert.False(t, second.IsBase64Encoded)
	assert.NotContains(t, second.Headers, "X-Forwarded-For")
	assert.Empty(t, second.MultiValueQueryStringParameters)
	assert.NotEqual(t, first.RequestContext.RequestID, second.RequestContext.RequestID)
}

func TestTheAnswerReachesTheClient(t *testing.T) {
	stacktest.Parallel(t)
	got := start(t, web(func(context.Context, *request) (response, error) {
		return response{
			StatusCode:        http.StatusTeapot,
			Headers:           map[string]string{"content-type": "image/png", "Link": "a"},
			MultiValueHeaders: map[string][]string{"Link": {"b"}},
			Body:              "/wA=",
			IsBase64Encoded:   true,
		}, nil
	})).Anonymous().Get("/").Expect(http.StatusTeapot)
	assert.Equal(t, []string{"image/png"}, got.Header["Content-Type"])
	assert.Equal(t, []string{"a", "b"}, got.Header["Link"])
	assert.Equal(t, []byte{0xff, 0}, got.Body)
}

func TestRefusalsAreProblems(t *testing.T) {
	stacktest.Parallel(t)
	stack := start(t, web(func(_ context.Context, event *request) (response, error) {
		if event.Body == "fail" {
			return ok, errors.New("a secret")
		}
		return response{}, nil
	}))
	large := strings.Repeat("x", httpapi.MaxBodyBytes+1)
	for _, test := range []struct {
		method, path string
		body         io.Reader
		status       int
		detail       string
	}{
		{"GET", "/missing", nil, 404, "no such route"},
		{"GET", "/rest/", nil, 404, "no such route"},
		{"POST", "/items/1/more", nil, 404, "no such route"},
		{"GET", "/items/new", nil, 404, "takes POST, not GET"},
		{"GET", "/?a=%zz", nil, 422, "query string is malformed"},
		{"POST", "/items/1", strings.NewReader(large), 413, "larger than"},
		{"POST", "/items/1", io.MultiReader(strings.NewReader(large)), 413, "larger than"}, // Of unknown length.
		{"POST", "/items/1", strings.NewReader("fail"), 502, "the function failed"},
		{"GET", "/", nil, 502, "the function failed"},
	} {
		got := httptest.NewRecorder()
		stack.ServeHTTP(got, httptest.NewRequestWithContext(t.Context(), test.method, test.path, test.body))
		var problem struct {
			Status int
			Detail string
		}
		require.NoError(t, json.Unmarshal(got.Body.Bytes(), &problem))
		assert.Equal(t, test.status, got.Code, test.path)
		assert.Equal(t, got.Code, problem.Status)
		assert.Contains(t, problem.Detail, test.detail)
		assert.Equal(t, "application/problem+json", got.Header().Get("Content-Type"))
	}
}
