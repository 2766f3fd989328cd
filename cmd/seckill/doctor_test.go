package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/cmd/seckill/doctor"
)

func runDoctor(t *testing.T, args ...string) (string, error) {
	t.Helper()
	command, err := typed[doctorCommand](t, args...)
	require.NoError(t, err)
	var stdout strings.Builder
	err = command.run(t.Context(), &stdout)
	return stdout.String(), err
}

func TestDoctorSaysWhatDoesNotApplyAtAnAddress(t *testing.T) {
	output, err := runDoctor(t, "--url", startRemote(t).URL, "--skip", "timer")
	require.NoError(t, err, output)
	for _, row := range []string{`pass +order `, `n/a +edge-caching +There is no CloudFront`, `skip +timer `, `No check failed`} {
		assert.Regexp(t, row, output)
	}
}

func TestDoctorFailsWithTheFix(t *testing.T) {
	startAccount(t)
	output, err := runDoctor(t, "--stack", "shop", "--skip", "timer,order")
	require.EqualError(t, err, "a check failed")
	assert.Regexp(t, `FAIL +concurrency +The account may run 100 functions at once.\n +Fix: In Service Quotas`, output)

	output, err = runDoctor(t, "--stack", "shop", "--skip", "timer,order", "--json")
	require.Error(t, err)
	var report doctor.Report
	require.NoError(t, json.Unmarshal([]byte(output), &report))
	assert.False(t, report.OK)
	assert.Len(t, report.Results, len(doctor.Names()))
}

func TestDoctorFailsUntilConcurrencyIsReserved(t *testing.T) {
	local := startRemote(t)
	account := startFakeAWS(t)
	checkReservation := func() doctor.Result {
		command := doctorCommand{remoteFlags: remoteFlags{URL: local.URL, stackFlags: stackFlags{Stack: new("shop")}}}
		target, err := command.target(t.Context())
		require.NoError(t, err)
		report, err := doctor.Run(t.Context(), target, doctor.Options{Patience: time.Minute, Skip: []string{"order", "timer"}})
		require.NoError(t, err)
		return report.Results[slices.Index(doctor.Names(), "reservation")]
	}
	result := checkReservation()
	assert.Equal(t, doctor.Fail, result.Outcome)
	assert.Contains(t, result.Fix, "ReserveConcurrency=true")

	account.mu.Lock()
	account.parameters["ReserveConcurrency"] = "true"
	account.mu.Unlock()
	assert.Equal(t, doctor.Pass, checkReservation().Outcome)
}
