package main

import (
	"os"
	"strings"
	"text/template"
)

// programName is how to run this binary again from the same directory.
func programName() string {
	name := os.Args[0]
	switch {
	case strings.Contains(name, "go-build"):
		return "go run ./cmd/seckill"
	case strings.ContainsAny(name, " \t'\"$&;()<>|*?`"):
		return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	}
	return name
}

type welcome struct {
	URL, Program, Sale, BuyerToken string
	AdminToken                     string
	AWSEndpoint, Name              string
	Kept, TestCheckout             bool
	Stock                          int
	Buyers                         []string
}

var welcomeText = template.Must(template.New("").Parse(`Seckill is running at {{.URL}}. Ctrl-C stops it.
Local data is disposable: it lasts {{if .Kept}}only as long as the AWS emulator keeps it{{else}}until this process stops{{end}}.

  Storefront  {{.URL}}/
  Console     {{.URL}}/admin#token={{.AdminToken}}
{{if .TestCheckout}}
Paying by card and topping up lead to a test checkout on this machine. No real money moves.
{{end}}{{if .Sale}}
See the sales, buy one of the {{.Stock}} units as {{index .Buyers 0}}, and see the order:

  TOKEN={{.BuyerToken}}
  curl {{.URL}}/api/sales
  curl -X POST -H "Authorization: Bearer $TOKEN" {{.URL}}/api/sales/{{.Sale}}/orders
  curl -H "Authorization: Bearer $TOKEN" {{.URL}}/api/orders

Get a token for another buyer ({{index .Buyers 1}} to {{index .Buyers 4}}, or any id), or for an admin:
{{else}}
See the API's routes:

  curl {{.URL}}/api/openapi.json

Get a token for a buyer, or for an admin:
{{end}}
  {{.Program}} token --buyer {{index .Buyers 1}}
  {{.Program}} token --admin me

See the messages that a function gave up on:

  {{.Program}} redrive --aws-endpoint {{.AWSEndpoint}} --name {{.Name}}

Send 3,000 buyers after 50 units, and check the result:

  {{.Program}} rehearse --url {{.URL}} --buyers 3000 --stock 50

`))
