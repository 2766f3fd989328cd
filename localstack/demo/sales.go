package demo

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
)

type sale struct {
	SKU       string    `json:"sku"`
	Name      string    `json:"name"`
	Price     int64     `json:"price"`
	Stock     int64     `json:"stock"`
	StartsAt  time.Time `json:"startsAt"`
	EndsAt    time.Time `json:"endsAt"`
	Group     string    `json:"group,omitempty"`
	Label     string    `json:"label,omitempty"`
	Challenge string    `json:"challenge,omitempty"`
	Admission string    `json:"admission,omitempty"`
}

// ensureSales returns the id of the plain open sale, which starts first and so leads every list.
// Keys and groups carry the stack's name, or a browser would take its orders and passes from an
// earlier run for this one's.
func ensureSales(ctx context.Context, admin apiclient.Client, stackName string) (string, error) {
	now := time.Now().UTC().Truncate(time.Minute)
	end := now.AddDate(0, 0, 30)
	others := []sale{
		{SKU: "longjing-tea", Name: "明前龙井 限时秒杀", Price: 2900, Stock: 200, StartsAt: now.Add(time.Hour), EndsAt: now.AddDate(0, 0, 7)},
		{
			SKU: "film-camera", Name: "Rangefinder, numbered edition", Price: 24900, Stock: 3, StartsAt: now, EndsAt: end,
			Challenge: seckill.ChallengeSlider, Admission: seckill.AdmissionQueue,
		},
	}
	for size, stock := range map[string]int64{"S": 8, "M": 12, "L": 10, "XL": 1} {
		others = append(others, sale{
			SKU: "field-jacket", Name: "Field jacket, first run", Price: 13900, Stock: stock, StartsAt: now, EndsAt: end,
			Group: "jacket-" + stackName, Label: size,
		})
	}
	for _, wanted := range others {
		if _, err := ensureSale(ctx, admin, stackName, wanted); err != nil {
			return "", err
		}
	}
	plain := sale{SKU: "trail-runner", Name: "Trail runner launch", Price: 7900, Stock: Stock, StartsAt: now.Add(-time.Minute), EndsAt: end}
	return ensureSale(ctx, admin, stackName, plain)
}

// ensureSale looks first, because a later run's times differ, and a key only repeats the same body.
func ensureSale(ctx context.Context, admin apiclient.Client, stackName string, wanted sale) (string, error) {
	existing, err := admin.Sales(ctx)
	if err != nil {
		return "", fmt.Errorf("list the sales: %w", err)
	}
	for _, listed := range existing {
		if listed.SKU == wanted.SKU && listed.Label == wanted.Label {
			return listed.ID, nil
		}
	}
	var created struct{ ID string }
	err = post(ctx, admin, "/sales", stackName+wanted.SKU+wanted.Label, wanted, &created)
	if err != nil && !madeEarlier(err) {
		return "", fmt.Errorf("create the demo sale of %s: %w", wanted.SKU, err)
	}
	return created.ID, nil
}
