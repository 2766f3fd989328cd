package admin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"seckill/shared/ledger"
	"seckill/shared/seckill"
)

const (
	auditPageSize    = 200
	maxAuditProblems = 100
)

// MoneyAudit is one part of a check of all the money. Add the parts up.
type MoneyAudit struct {
	OK         bool     `json:"ok" doc:"This part has found no problem."`
	Orders     int      `json:"orders"`
	TopUps     int      `json:"topUps"`
	Accounts   int      `json:"accounts"`
	Problems   []string `json:"problems" nullable:"false"`
	NextCursor string   `json:"nextCursor,omitempty" doc:"Call again with this as cursor to carry on."`
}

// auditMoney reads all orders, then all top-ups and then all accounts. Each is judged by itself and against records
// that never change, so payments that are made meanwhile cannot look like problems.
func (f *function) auditMoney(ctx context.Context, in *struct{ Resumable }) (MoneyAudit, error) {
	audit, deadline := MoneyAudit{Problems: []string{}}, f.deadline()
	part, cursor, _ := strings.Cut(cmp.Or(in.Cursor, "orders."), ".")
	for part != "" {
		var err error
		request, nextPart := seckill.PageRequest{Limit: auditPageSize, Cursor: cursor}, ""
		switch part {
		case "orders":
			nextPart = "topUps"
			cursor, err = f.auditOrders(ctx, request, &audit)
		case "topUps":
			nextPart = "accounts"
			cursor, err = f.auditTopUps(ctx, request, &audit)
		case "accounts":
			cursor, err = f.auditAccounts(ctx, request, &audit)
		default:
			err = seckill.ErrBadCursor
		}
		if err != nil {
			return audit, err
		}
		if cursor == "" {
			part = nextPart
		}
		if part != "" && (f.now().After(deadline) || len(audit.Problems) >= maxAuditProblems) {
			audit.NextCursor = part + "." + cursor
			break
		}
	}
	audit.OK = len(audit.Problems) == 0
	return audit, nil
}

func (f *function) auditOrders(ctx context.Context, request seckill.PageRequest, audit *MoneyAudit) (next string, err error) {
	page, err := f.ledger.Orders(ctx, ledger.OrderFilter{WithArchived: true}, request)
	if err != nil {
		return "", err
	}
	entries := map[string][]seckill.Entry{}
	for _, order := range page.Items {
		audit.Orders++
		audit.Problems = append(audit.Problems, order.MoneyProblems()...)
		entries[order.Buyer] = append(entries[order.Buyer], order.Entries()...)
	}
	return page.NextCursor, f.auditEntries(ctx, entries, audit)
}

func (f *function) auditTopUps(ctx context.Context, request seckill.PageRequest, audit *MoneyAudit) (next string, err error) {
	page, err := f.ledger.TopUps(ctx, ledger.TopUpFilter{}, request)
	if err != nil {
		return "", err
	}
	entries := map[string][]seckill.Entry{}
	for _, topUp := range page.Items {
		audit.TopUps++
		if topUp.Owed < 0 || topUp.Credited() != topUp.Kept()+topUp.Owed {
			audit.Problems = append(audit.Problems, fmt.Sprintf("top-up %s: %d is credited, but %d is kept and %d is owed", topUp.ID, topUp.Credited(), topUp.Kept(), topUp.Owed))
		}
		entries[topUp.Buyer] = append(entries[topUp.Buyer], topUp.Entries...)
	}
	return page.NextCursor, f.auditEntries(ctx, entries, audit)
}

// auditEntries checks that the accounts have the entries that orders or top-ups have caused, given by buyer.
func (f *function) auditEntries(ctx context.Context, entries map[string][]seckill.Entry, audit *MoneyAudit) error {
	missing, err := f.ledger.MissingEntries(ctx, entries)
	for _, entry := range missing {
		audit.Problems = append(audit.Problems, fmt.Sprintf("%s: its buyer's account has no entry of %d for %s %s", causeOf(entry), entry.Amount, entry.Kind, entry.ID))
	}
	return err
}

func causeOf(entry seckill.Entry) string {
	if entry.TopUpID != "" {
		return "top-up " + entry.TopUpID
	}
	return "order " + string(entry.OrderID)
}

// entriesOfCause returns the entries that an entry's order or top-up says that it has caused.
func (f *function) entriesOfCause(ctx context.Context, entry seckill.Entry) ([]seckill.Entry, error) {
	if entry.TopUpID != "" {
		topUp, err := f.ledger.TopUp(ctx, entry.TopUpID)
		return topUp.Entries, err
	}
	order, err := f.ledger.Order(ctx, entry.OrderID)
	return order.Entries(), err
}

func (f *function) auditAccounts(ctx context.Context, request seckill.PageRequest, audit *MoneyAudit) (next string, err error) {
	// Each account costs a few calls, so a smaller page keeps to the deadline.
	request.Limit /= 4
	page, err := f.ledger.Accounts(ctx, request)
	for i := 0; i < len(page.Items) && err == nil; i++ {
		audit.Accounts++
		err = f.auditAccount(ctx, page.Items[i], audit)
	}
	return page.NextCursor, err
}

func (f *function) auditAccount(ctx context.Context, account seckill.Account, audit *MoneyAudit) error {
	problem := func(format string, args ...any) {
		audit.Problems = append(audit.Problems, fmt.Sprintf("account %q: ", account.Buyer)+fmt.Sprintf(format, args...))
	}
	var sum, count int64
	for entry, err := range f.ledger.AllEntries(ctx, account.Buyer) {
		if err != nil {
			return err
		}
		// Later entries belong to a later version of the account.
		if entry.Sequence <= account.Version {
			sum, count = sum+entry.Amount, count+1
		}
		if entry.Kind == seckill.EntryCredit {
			continue
		}
		caused, err := f.entriesOfCause(ctx, entry)
		if err != nil && seckill.CodeOf(err) != seckill.CodeNotFound {
			return err
		}
		if !slices.ContainsFunc(caused, entry.Same) {
			problem("entry %s of %d is not in %s", entry.ID, entry.Amount, causeOf(entry))
		}
	}
	if account.Balance < 0 || sum != account.Balance || count != account.Version {
		problem("the balance is %d after %d entries, but it has %d entries that sum to %d", account.Balance, account.Version, count, sum)
	}
	return nil
}
