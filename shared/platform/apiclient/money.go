package apiclient

import (
	"context"
	"net/url"
)

// MoneyAudit is the system's own check of every order's money and every balance.
type MoneyAudit struct {
	OK       bool     `json:"ok"`
	Orders   int      `json:"orders"`
	Accounts int      `json:"accounts"`
	Problems []string `json:"problems"`
}

// AuditMoney audits all the money, and adds up the parts.
func (c Client) AuditMoney(ctx context.Context) (MoneyAudit, error) {
	type part struct {
		cursor
		MoneyAudit
	}
	sum := MoneyAudit{OK: true, Problems: []string{}}
	err := follow(ctx, c, "/api/admin/audit", url.Values{}, func(p part) {
		sum.OK = sum.OK && p.OK
		sum.Orders += p.Orders
		sum.Accounts += p.Accounts
		sum.Problems = append(sum.Problems, p.Problems...)
	})
	return sum, err
}
