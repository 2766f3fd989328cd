package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func restoreAnswering(t *testing.T, answer, args string) (string, error) {
	t.Helper()
	command, err := typed[restoreCommand](t, strings.Fields("--stack shop "+args)...)
	require.NoError(t, err)
	var stdout strings.Builder
	err = command.run(t.Context(), strings.NewReader(answer), &stdout)
	return stdout.String(), err
}

func TestRestorePutsTablesInPlaceAndCanGoBack(t *testing.T) {
	aws := startFakeAWS(t)
	ledger, catalog := fakeLedger(), fakeCatalog()
	aws.tables["ledger-2"], aws.tables["catalog-2"] = ledger, catalog
	const both = "--ledger ledger-2 --catalog catalog-2"

	aws.instead["UpdateStack"] = refuseWith(http.StatusForbidden, "AccessDenied")
	_, err := restoreAnswering(t, "y\n", both)
	require.ErrorContains(t, err, "refused")
	clear(aws.instead)
	output, err := restoreAnswering(t, "y\n", both)
	require.NoError(t, err, "a second run carries on")
	assert.Contains(t, output, "ledger-2 in place of own-ledger, which is kept")
	assert.True(t, ledger.backups && catalog.backups)
	assert.Equal(t, map[string]any{"AttributeName": ledger.ttl, "Enabled": true}, aws.resources["LedgerTable"].Properties["TimeToLiveSpecification"])
	assert.Equal(t, map[string]any{"StreamViewType": catalog.streamView}, aws.resources["CatalogTable"].Properties["StreamSpecification"])
	assert.Equal(t, "ledger-2", aws.function(t, "PlaceFunction").Variables["SECKILL_LEDGER_TABLE"])
	assert.Equal(t, "arn:table/catalog-2/stream/1", aws.function(t, "IndexFunction").Streams[0].StreamARN)

	_, err = restoreAnswering(t, "y\n", both)
	require.NoError(t, err)
	assert.Equal(t, 1, aws.updates)

	_, err = restoreAnswering(t, "y\n", "--catalog own-catalog")
	require.NoError(t, err)
	assert.Subset(t, aws.parameters, map[string]string{"RestoredLedger": "ledger-2", "RestoredCatalog": "", "RestoredCatalogStream": ""})
}

func TestRestoreChangesNothingUnlessEveryTableFits(t *testing.T) {
	aws := startFakeAWS(t)
	for _, name := range []string{"good", "restoring", "partial"} {
		aws.tables[name] = fakeLedger()
	}
	aws.tables["restoring"].status = "CREATING"
	delete(aws.tables["partial"].indexes, "due")
	aws.tables["keys-only"] = fakeCatalog()
	aws.tables["keys-only"].streamView = "KEYS_ONLY"
	for args, want := range map[string]string{
		"":                                  "give --ledger TABLE",
		"--ledger missing":                  "describing the table missing",
		"--ledger restoring":                "is CREATING",
		"--ledger partial":                  "it lacks the index due",
		"--ledger good --catalog good":      "cannot stand in for CatalogTable",
		"--ledger good --catalog keys-only": "has no new images",
	} {
		_, err := restoreAnswering(t, "y\n", args)
		require.ErrorContains(t, err, want)
	}
	_, err := restoreAnswering(t, "n\n", "--ledger good")
	require.ErrorContains(t, err, "nothing was changed")
	_, err = restoreAnswering(t, "y\n", "--ledger good --dry-run")
	require.NoError(t, err)
	assert.Equal(t, fakeLedger(), aws.tables["good"])
	assert.Zero(t, aws.updates)
}
