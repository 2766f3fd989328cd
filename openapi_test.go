package assets_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	assets "seckill"
	"seckill/functions/admin"
	"seckill/functions/admit"
	"seckill/functions/buy/apidoc"
	"seckill/functions/orders"
	"seckill/functions/shop"
	"seckill/shared/platform/httpapi/rest"
)

var update = flag.Bool("update", false, "rewrite docs/openapi.json")

func TestOpenAPIDocumentIsCurrent(t *testing.T) {
	api := rest.New()
	for _, describe := range []func(*rest.API){shop.Describe, admit.Describe, apidoc.Describe, orders.Describe, admin.Describe} {
		describe(api)
	}
	document, err := json.MarshalIndent(api.OpenAPI(), "", "  ")
	require.NoError(t, err)
	document = append(document, '\n')
	if *update {
		require.NoError(t, os.WriteFile("docs/openapi.json", document, 0o600))
		return
	}
	require.True(t, bytes.Equal(document, assets.OpenAPI), "docs/openapi.json is out of date: run `make generate`")
}
