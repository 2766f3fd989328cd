//go:build opensearch

package searching

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/cmd/seckill/doctor"
	"seckill/tools/servers"
)

func TestDoctorFollowsAProductThroughTheStream(t *testing.T) {
	w := start(t)
	w.Admin().Post("/api/admin/reconcile", nil).Expect(http.StatusOK) // It makes the index.
	target, err := servers.Seckill{BuyerSecret: w.Options.BuyerSecret, AdminSecret: w.Options.AdminSecret}.Target(w.URL)
	require.NoError(t, err)
	checkSearch := func(patience time.Duration) doctor.Result {
		others := slices.DeleteFunc(doctor.Names(), func(name string) bool { return name == "search" })
		report, err := doctor.Run(t.Context(), doctor.Target{API: target.API, BuyerKey: target.BuyerKey, AdminKey: target.AdminKey},
			doctor.Options{Patience: patience, Skip: others})
		require.NoError(t, err)
		return report.Results[slices.Index(doctor.Names(), "search")]
	}

	result := checkSearch(patience)
	assert.Equal(t, doctor.Pass, result.Outcome, "%+v", result)

	w.Pause("IndexFunction")
	w.Pause("ReconcileFunction")
	result = checkSearch(2 * time.Second)
	assert.Equal(t, doctor.Fail, result.Outcome, "%+v", result)
}
