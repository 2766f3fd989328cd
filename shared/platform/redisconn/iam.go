package redisconn

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"seckill/shared/platform"
)

const emptyBodySHA256 = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"

// iamSignIn returns what go-redis calls for each new connection. The password is a signed request
// that is never sent. It lasts 15 minutes, and making one needs no network, so none is kept.
func iamSignIn(host *platform.Host, cache, user string) func(context.Context) (string, string, error) {
	signer := v4.NewSigner()
	query := url.Values{"Action": {"connect"}, "User": {user}, "ResourceType": {"ServerlessCache"}, "X-Amz-Expires": {"900"}}.Encode()
	return func(ctx context.Context) (string, string, error) {
		credentials, err := host.AWS.Credentials.Retrieve(ctx)
		if err != nil {
			return "", "", err
		}
		request := &http.Request{Method: http.MethodGet, URL: &url.URL{Scheme: "http", Host: cache, Path: "/", RawQuery: query}}
		signed, _, err := signer.PresignHTTP(ctx, credentials, request, emptyBodySHA256, "elasticache", host.AWS.Region, host.Now())
		return user, strings.TrimPrefix(signed, "http://"), err
	}
}
