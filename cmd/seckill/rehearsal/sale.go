package rehearsal

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
)

const (
	limitPerBuyer = 1
	// lifetime outlasts any rush, so no token, sale or order expires in the middle of one.
	lifetime = 6 * time.Hour
)

var product = apiclient.Product{SKU: "seckill-rehearsal", Name: "Rehearsal", Price: 100, Listed: new(false)}

// OpenSale creates a test sale that is open now, with a limit of one unit for each buyer.
func OpenSale(ctx context.Context, admin apiclient.Client, stock int, limits apiclient.RateLimits, patience time.Duration) (apiclient.Sale, error) {
	return openSale(ctx, admin, Plan{Stock: stock, Patience: patience}, limits)
}

func openSale(ctx context.Context, admin apiclient.Client, plan Plan, limits apiclient.RateLimits) (apiclient.Sale, error) {
	patience := plan.Patience
	_, err := retry(ctx, patience, func() (apiclient.Product, error) { return admin.CreateProduct(ctx, product) })
	if err != nil && apiclient.ProblemOf(err).Code != seckill.CodeAlreadyExists {
		return apiclient.Sale{}, fmt.Errorf("creating the product: %w", err)
	}
	now, err := retry(ctx, patience, func() (time.Time, error) { return admin.Time(ctx) })
	if err != nil {
		return apiclient.Sale{}, fmt.Errorf("reading the server's clock: %w", err)
	}
	wanted := apiclient.Sale{
		SKU: product.SKU, Name: product.Name, Price: product.Price, Test: true,
		Stock: plan.Stock, LimitPerBuyer: limitPerBuyer, RateLimits: limits, Admission: plan.Admission, Challenge: plan.Challenge,
		// The margin covers instances whose clocks differ.
		StartsAt: now.Add(-time.Minute), EndsAt: now.Add(lifetime),
		PaymentWindowSeconds: int(lifetime.Seconds()),
	}
	if plan.hasLine() {
		// Entries are closed once everyone is in, and no turn runs out on a slow crowd.
		wanted.EntriesCloseAt = now.Add(lifetime / 2)
		wanted.TurnSeconds = int(lifetime.Seconds())
	}
	key := rand.Text()
	sale, err := retry(ctx, patience, func() (apiclient.Sale, error) { return admin.CreateSale(ctx, wanted, key) })
	if err != nil {
		return apiclient.Sale{}, fmt.Errorf("creating the sale: %w", err)
	}
	return sale, nil
}

func endSale(ctx context.Context, admin apiclient.Client, id string, patience time.Duration) error {
	_, err := retry(ctx, patience, func() (apiclient.Sale, error) {
		now, err := admin.Time(ctx)
		if err != nil {
			return apiclient.Sale{}, err
		}
		return admin.EndSale(ctx, id, now)
	})
	if err != nil {
		return fmt.Errorf("ending sale %s: %w", id, err)
	}
	return nil
}

// AwaitOrders lists a sale's orders until missing finds none missing, or the list has not grown
// for as long as patience. Either way it returns the last list.
func AwaitOrders(ctx context.Context, admin apiclient.Client, saleID string, patience time.Duration, missing func([]apiclient.Order) int) ([]apiclient.Order, error) {
	most, grewAt := 0, time.Now()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		began := time.Now()
		orders, err := retry(ctx, patience, func() ([]apiclient.Order, error) { return admin.SaleOrders(ctx, saleID) })
		if err != nil {
			return nil, fmt.Errorf("listing the orders: %w", err)
		}
		if len(orders) > most {
			most, grewAt = len(orders), time.Now()
		}
		if missing(orders) <= 0 || time.Since(grewAt) > patience {
			return orders, nil
		}
		// A long list is costly, and would slow the orders that it waits for.
		if err := sleep(ctx, max(pause, time.Since(began))); err != nil {
			return nil, err
		}
	}
}

// LastLanding returns when the last of these untouched orders was committed, by the server's clock.
func LastLanding(orders []apiclient.Order) time.Time {
	var last time.Time
	for _, order := range orders {
		if order.UpdatedAt.After(last) {
			last = order.UpdatedAt
		}
	}
	return last
}
