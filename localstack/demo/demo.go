// Package demo loads the data that `seckill dev` starts with, through the admin API.
package demo

import (
	"context"
	"fmt"
	"net/http"

	"seckill/localstack"
	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
)

// Stock is the number of units in the open sale.
const Stock = 50

// Balance is what each demo buyer starts with, in minor units.
const Balance = 50000

// Buyers are the demo's customers. A buyer needs no record: a token is enough.
var Buyers = []string{"buyer-1", "buyer-2", "buyer-3", "buyer-4", "buyer-5"}

type product struct {
	SKU         string `json:"sku"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Price       int64  `json:"price"`
	ImageURL    string `json:"imageUrl"`
}

var products = []product{
	{
		SKU: "trail-runner", Name: "Trail runner", Price: 12900,
		Description: "A light shoe for wet rock. The 4 mm lugs hold on a descent, and the knit upper is dry again by the next climb.",
	},
	{
		SKU: "film-camera", Name: "35 mm film camera", Price: 34900,
		Description: "A manual rangefinder with a fixed 40 mm f/2 lens. Each one is serviced, numbered and packed with a roll of film.",
	},
	{
		SKU: "field-jacket", Name: "Field jacket", Price: 18900,
		Description: "Waxed cotton with a corduroy collar and four pockets. Cut to go over a sweater.",
	},
	{SKU: "longjing-tea", Name: "明前龙井茶", Price: 5800, Description: "杭州春茶，清明前手工采摘。豆香清雅，回甘悠长。100 克罐装。"},
	{SKU: "keyboard", Name: "机械键盘", Price: 9900, Description: "紧凑配列，热插拔轴座，铝合金外壳。"},
}

// Load creates what is missing, and returns the id of the open sale. That is empty if an earlier
// run made the sale and it has since been deleted.
func Load(ctx context.Context, stack *localstack.Stack, adminToken string) (string, error) {
	admin := apiclient.NewWithHTTP(stack.URL, &http.Client{Transport: inProcess{api: stack}}).As(adminToken)
	for _, product := range products {
		product.ImageURL = stack.URL + picturesPath + product.SKU + ".svg"
		if err := post(ctx, admin, "/products", product.SKU, product, nil); err != nil && !madeEarlier(err) {
			return "", fmt.Errorf("create the demo product %s: %w", product.SKU, err)
		}
	}
	for _, buyer := range Buyers {
		if err := post(ctx, admin, "/accounts/"+buyer+"/credits", "start", seckill.Credit{Amount: Balance}, nil); err != nil {
			return "", fmt.Errorf("credit the demo buyer %s: %w", buyer, err)
		}
	}
	return ensureSales(ctx, admin, stack.Options.Name)
}

// post sends a request under /api/admin, with an idempotency key that is the same in every run.
func post(ctx context.Context, admin apiclient.Client, path, key string, body, answer any) error {
	return admin.WithKey("demo"+path+"/"+key).Call(ctx, http.MethodPost, "/api/admin"+path, body, answer)
}

func madeEarlier(err error) bool {
	code := apiclient.ProblemOf(err).Code
	return code == seckill.CodeAlreadyExists || code == seckill.CodeIdempotencyMismatch
}
