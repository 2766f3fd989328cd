package doctor

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
)

const tokenLifetime = 6 * time.Hour

// session is one run of the checks, and what they share.
type session struct {
	Target
	admin    apiclient.Client
	patience time.Duration
	// server is what the deployment said of itself at the start.
	server diagnostics
	// behindCloudFront is whether that reply came through CloudFront.
	behindCloudFront bool

	// These are to be removed at the end.
	skus   []string
	saleID string
	// saleInDoubt is set while a test sale may exist whose id did not reach us.
	saleInDoubt bool
}

// diagnostics is a request as the server saw it, and how the server is set up.
type diagnostics struct {
	Probe         string `json:"probe"`
	ClientNetwork string `json:"clientNetwork"`
	ViewerAddress string `json:"viewerAddress"`
	CacheUsesIAM  bool   `json:"cacheUsesIam"`
	HasOpenSearch bool   `json:"hasOpenSearch"`
}

func openSession(ctx context.Context, target Target, patience time.Duration) (*session, error) {
	minted, err := target.AdminKey.Mint(token.Caller{Subject: "doctor"}, time.Now().Add(tokenLifetime))
	if err != nil {
		return nil, fmt.Errorf("making an admin's token: %w", err)
	}
	s := &session{Target: target, admin: target.API.As(minted), patience: patience}
	header, err := get(ctx, s.admin, diagnosticsPath("hello"), &s.server)
	if apiclient.ProblemOf(err).Status == http.StatusNotFound {
		err = errors.Join(err, errors.New("check the address, and that the deployment is as new as this command"))
	}
	if err != nil {
		return nil, fmt.Errorf("calling the admin API at %s: %w", target.API.URL(), apiclient.BlameSecret(token.Admin, err))
	}
	s.behindCloudFront = header.Get("X-Amz-Cf-Id") != ""
	return s, nil
}

func diagnosticsPath(probe string) string { return "/api/admin/diagnostics/" + url.PathEscape(probe) }

// get reads a JSON reply into a value, and returns the reply's headers.
func get(ctx context.Context, client apiclient.Client, path string, into any) (http.Header, error) {
	return retry(ctx, func() (http.Header, error) {
		reply, err := client.Send(ctx, http.MethodGet, path, nil)
		if err != nil {
			return nil, err
		}
		return reply.Header, reply.Decode(into)
	})
}
