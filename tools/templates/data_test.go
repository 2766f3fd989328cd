package templates

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.yaml.in/yaml/v3"
)

func TestARestoredTableTakesThePlaceOfTheStacksOwnWhichIsKept(t *testing.T) {
	const stream = "arn:aws:dynamodb:us-east-1:1:table/restored/stream/1"
	before := deploy(t, mainRegion, nil)
	for table, parameters := range map[string]map[string]string{
		"LedgerTable":  {"RestoredLedger": "restored"},
		"CatalogTable": {"RestoredCatalog": "restored", "RestoredCatalogStream": stream},
	} {
		after := deploy(t, mainRegion, parameters)
		assert.Equal(t, before.resources[table], after.resources[table])
		// Every variable, grant and event source is as before, but for the table's name.
		names := strings.NewReplacer(stream, "TABLE", "arn:aws:dynamodb:us-east-1:1:table/restored", "TABLE", "restored", "TABLE")
		for id, function := range after.functions {
			want := strings.ReplaceAll(fmt.Sprint(*before.functions[id]), "own-"+table, "TABLE")
			assert.Equal(t, want, names.Replace(fmt.Sprint(*function)), "%s with a restored %s", id, table)
		}
	}
	root := readTemplate(t, "template.yaml")
	assert.Contains(t, scalars(root.Outputs["LedgerTableName"]), "RestoredLedger")
	assert.Contains(t, scalars(root.Outputs["CatalogTableName"]), "RestoredCatalog")
	assert.Contains(t, scalars(root.Resources["Alarms"].Properties), "RestoredLedger")
}

// CloudFormation takes a new logical id, or a name where there was none, for a new and empty resource.
func TestWhatHoldsDataKeepsItsIdentity(t *testing.T) {
	root := readTemplate(t, "template.yaml")
	for _, id := range []string{
		"LedgerTable", "CatalogTable", "OrderQueue", "GateQueue", "TimerQueue", "WebhookQueue", "TimerGroup",
		"BuyerSecret", "AdminSecret", "OriginSecret", "Cache", "OpenSearch", "SignIn",
	} {
		if assert.Contains(t, root.Resources, id) {
			assert.NotContains(t, scalars(root.Resources[id].Properties), "TableName", id)
			assert.NotContains(t, scalars(root.Resources[id].Properties), "QueueName", id)
		}
	}
}

func TestTurningCognitoOffKeepsTheAdmins(t *testing.T) {
	signIn := readTemplate(t, "infra/sign-in.yaml")
	assert.Equal(t, "Retain", signIn.Resources["Pool"].DeletionPolicy)
	assert.Equal(t, "Retain", signIn.Resources["Admins"].DeletionPolicy)
	pool := resources[map[string]yaml.Node](t, signIn, "AWS::Cognito::UserPool")["Pool"]
	assert.Equal(t, "ACTIVE", pool["DeletionProtection"].Value)
}
