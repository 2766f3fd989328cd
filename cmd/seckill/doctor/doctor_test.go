package doctor

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/token"
)

func only(name string) Options {
	return Options{Patience: longPatience, Skip: slices.DeleteFunc(Names(), func(other string) bool { return other == name })}
}

func TestALocalStackPassesWhatAppliesAndIsLeftEmpty(t *testing.T) {
	d := deploy(t)
	report, err := Run(t.Context(), d.target, Options{Patience: longPatience})
	require.NoError(t, err)
	outcomes := map[string]Outcome{}
	for _, result := range report.Results {
		outcomes[result.Name] = result.Outcome
	}
	assert.Equal(t, map[string]Outcome{
		"scripts": Pass, "encoded-path": Pass, "order": Pass, "timer": Pass,
		"concurrency": NotApplicable, "reservation": NotApplicable, "iam-sign-in": NotApplicable, "client-address": NotApplicable,
		"stripe-mode": NotApplicable, "edge-caching": NotApplicable, "search": NotApplicable,
	}, outcomes, "%+v", report)
	assert.True(t, report.OK)
	d.assertEmpty()
}

func TestAnInterruptedRunCleansUp(t *testing.T) {
	d := deploy(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	d.putBehind(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/api/orders/") {
			interrupt()
		}
		d.ServeHTTP(w, r)
	})
	d.Pause("PlaceFunction")
	_, err := Run(ctx, d.target, only("order"))
	require.ErrorIs(t, err, context.Canceled)
	d.assertEmpty()
}

func TestASaleWhoseRepliesWereLostIsRemovedToo(t *testing.T) {
	d := deploy(t)
	d.putBehind(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && r.URL.Path == "/api/admin/sales" {
			d.ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusGatewayTimeout)
			return
		}
		d.ServeHTTP(w, r)
	})
	report, err := Run(t.Context(), d.target, only("order"))
	require.NoError(t, err)
	assert.False(t, report.OK)
	d.assertEmpty()
}

func TestWhatCannotBeRemovedIsAFailure(t *testing.T) {
	d := deploy(t)
	d.putBehind(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodDelete {
			w.WriteHeader(http.StatusMethodNotAllowed)
			return
		}
		d.ServeHTTP(w, r)
	})
	report, err := Run(t.Context(), d.target, only("order"))
	require.NoError(t, err)
	assert.False(t, report.OK)
	assertFails(t, report.Results[len(report.Results)-1], "deleting the sale", "In the console")
}

func TestARunThatCannotStartSaysWhy(t *testing.T) {
	d := deploy(t)
	_, err := Run(t.Context(), d.target, Options{Patience: longPatience, Skip: []string{"timers"}})
	require.ErrorContains(t, err, `there is no check "timers"`)

	d.target.AdminKey, err = token.NewKey(token.Admin, "another deployment's secret, of the right length")
	require.NoError(t, err)
	_, err = Run(t.Context(), d.target, Options{Patience: longPatience})
	require.ErrorContains(t, err, token.Admin.SecretVariable)
}
