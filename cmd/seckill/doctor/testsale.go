package doctor

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

const (
	productName = "Seckill doctor"
	testPrice   = 100
	// More than the checks ever buy.
	testStock = 20
	// If the command is killed, its sale ends by itself.
	saleLifetime = time.Hour
	// As short as it can be, so that a timer falls due at once.
	paymentWindow = time.Second
	cleanUpTime   = time.Minute
)

// createProduct makes an unlisted product, and returns its SKU.
func (s *session) createProduct(ctx context.Context) (string, error) {
	sku := "seckill-doctor-" + strings.ToLower(rand.Text())
	// Noted first, since a call that fails may have had its effect.
	s.skus = append(s.skus, sku)
	_, err := retry(ctx, func() (apiclient.Product, error) {
		return s.admin.CreateProduct(ctx, apiclient.Product{SKU: sku, Name: productName, Price: testPrice, Listed: new(false)})
	})
	if err != nil && apiclient.ProblemOf(err).Code != seckill.CodeAlreadyExists {
		return "", fmt.Errorf("creating a test product: %w", err)
	}
	return sku, nil
}

// testSale returns the id of an open test sale, which the first call creates.
func (s *session) testSale(ctx context.Context) (string, error) {
	if s.saleID != "" {
		return s.saleID, nil
	}
	sku, err := s.createProduct(ctx)
	if err != nil {
		return "", err
	}
	now, err := s.serverTime(ctx)
	if err != nil {
		return "", err
	}
	wanted := apiclient.Sale{
		SKU: sku, Name: productName, Price: testPrice, Test: true, Stock: testStock, LimitPerBuyer: 1,
		// The margin covers instances whose clocks differ.
		StartsAt: now.Add(-time.Minute), EndsAt: now.Add(saleLifetime), PaymentWindowSeconds: int(paymentWindow.Seconds()),
	}
	sale, err := retry(ctx, func() (apiclient.Sale, error) { return s.admin.CreateSale(ctx, wanted, sku) })
	if err != nil {
		s.saleInDoubt = true
		return "", fmt.Errorf("creating a test sale: %w", err)
	}
	s.saleID = sale.ID
	return sale.ID, nil
}

func (s *session) serverTime(ctx context.Context) (time.Time, error) {
	now, err := retry(ctx, func() (time.Time, error) { return s.API.Time(ctx) })
	if err != nil {
		return now, fmt.Errorf("reading the server's clock: %w", err)
	}
	return now, nil
}

// testOrder is an order in the test sale, which nobody pays.
type testOrder struct {
	buyer apiclient.Client
	id    string
}

// buy wins a unit of the test sale for a new buyer.
func (s *session) buy(ctx context.Context) (testOrder, error) {
	saleID, err := s.testSale(ctx)
	if err != nil {
		return testOrder{}, err
	}
	name := "seckill-doctor-" + strings.ToLower(rand.Text())
	minted, err := s.BuyerKey.Mint(token.Caller{Subject: name}, time.Now().Add(tokenLifetime))
	if err != nil {
		return testOrder{}, fmt.Errorf("making a buyer's token: %w", err)
	}
	buyer := s.API.As(minted)
	order, err := retry(ctx, func() (apiclient.Order, error) { return buyer.Buy(ctx, saleID, name) })
	if err != nil {
		return testOrder{}, fmt.Errorf("buying from the test sale %s: %w", saleID, apiclient.BlameSecret(token.Buyer, err))
	}
	return testOrder{buyer: buyer, id: order.ID}, nil
}

// awaitStatusAfter waits until an order has none of these statuses, and returns it.
func (s *session) awaitStatusAfter(ctx context.Context, order testOrder, statuses ...string) (apiclient.Order, error) {
	var latest apiclient.Order
	err := await(ctx, s.patience, func() (bool, error) {
		var err error
		latest, err = order.buyer.Order(ctx, order.id)
		return err == nil && !slices.Contains(statuses, latest.Status), err
	})
	if err != nil {
		return latest, fmt.Errorf("waiting for the order %s: %w", order.id, err)
	}
	return latest, nil
}

// cleanUp deletes the test sale, which cancels its unpaid orders, and then the products.
func (s *session) cleanUp(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpTime)
	defer cancel()
	saleIDs, faults := s.salesToDelete(ctx)
	for _, id := range saleIDs {
		faults = errors.Join(faults, remove(ctx, "sale", id, s.admin.DeleteSale))
	}
	for _, sku := range s.skus {
		faults = errors.Join(faults, remove(ctx, "product", sku, s.admin.DeleteProduct))
	}
	return faults
}

func (s *session) salesToDelete(ctx context.Context) ([]string, error) {
	var ids []string
	if s.saleID != "" {
		ids = append(ids, s.saleID)
	}
	if !s.saleInDoubt {
		return ids, nil
	}
	sales, err := retry(ctx, func() ([]apiclient.Sale, error) { return s.admin.Sales(ctx) })
	if err != nil {
		return ids, fmt.Errorf("looking for the test sale: %w", err)
	}
	for _, sale := range sales {
		if sale.ID != s.saleID && slices.Contains(s.skus, sale.SKU) {
			ids = append(ids, sale.ID)
		}
	}
	return ids, nil
}

// remove deletes something, and is content if it is not there.
func remove(ctx context.Context, kind, id string, deleteByID func(context.Context, string) error) error {
	_, err := retry(ctx, func() (struct{}, error) { return struct{}{}, deleteByID(ctx, id) })
	if err != nil && apiclient.ProblemOf(err).Status != http.StatusNotFound {
		return fmt.Errorf("deleting the %s %s: %w", kind, id, err)
	}
	return nil
}
