package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

type auditCommand struct {
	remoteFlags
	Sales []string `arg:"" optional:"" name:"sale" help:"Ids of the sales to audit. The default is every sale, and all the money."`
}

type saleAudit struct {
	SaleID string `json:"saleId"`
	apiclient.Audit
}

type auditReport struct {
	OK    bool        `json:"ok"`
	Sales []saleAudit `json:"sales"`
	// Money is checked only in an audit of everything.
	Money *apiclient.MoneyAudit `json:"money,omitempty"`
}

func (c *auditCommand) Run(ctx context.Context) error {
	return apiclient.BlameSecret(token.Admin, c.run(ctx, os.Stdout))
}

func (c *auditCommand) run(ctx context.Context, stdout io.Writer) error {
	admin, err := c.adminClient(token.Caller{Subject: "audit", Scope: token.ScopeRead})
	if err != nil {
		return err
	}
	ids, err := c.saleIDs(ctx, admin)
	if err != nil {
		return err
	}
	report := auditReport{OK: true, Sales: []saleAudit{}}
	var text strings.Builder
	for _, id := range ids {
		audit, err := admin.Audit(ctx, id)
		if len(c.Sales) == 0 && apiclient.ProblemOf(err).Code == seckill.CodeNotFound {
			continue // Deleted since it was listed.
		}
		if err != nil {
			return fmt.Errorf("auditing sale %q: %w", id, err)
		}
		report.OK = report.OK && audit.OK
		report.Sales = append(report.Sales, saleAudit{id, audit})
		text.WriteString(describeAudit(id, audit))
	}
	if len(report.Sales) == 0 {
		text.WriteString("There are no sales.\n")
	}
	if len(c.Sales) == 0 {
		money, err := admin.AuditMoney(ctx)
		if err != nil {
			return fmt.Errorf("auditing the money: %w", err)
		}
		report.OK = report.OK && money.OK
		report.Money = &money
		text.WriteString(describeFindings("money", money.OK, fmt.Sprintf("orders %d, accounts %d", money.Orders, money.Accounts), money.Problems))
	}
	if err := printResult(stdout, c.JSON, report, text.String()); err != nil {
		return err
	}
	if !report.OK {
		return errors.New("the audit found problems")
	}
	return nil
}

func (c *auditCommand) saleIDs(ctx context.Context, admin apiclient.Client) ([]string, error) {
	if len(c.Sales) > 0 {
		ids := strings.Fields(strings.ReplaceAll(strings.Join(c.Sales, " "), ",", " "))
		if len(ids) == 0 {
			return nil, errors.New("the sale's id is empty")
		}
		return ids, nil
	}
	sales, err := admin.Sales(ctx)
	if err != nil {
		return nil, fmt.Errorf("listing the sales: %w", err)
	}
	ids := make([]string, len(sales))
	for i, sale := range sales {
		ids[i] = sale.ID
	}
	return ids, nil
}

func describeAudit(title string, a apiclient.Audit) string {
	figures := fmt.Sprintf("stock %d, available %d (%d at the gate), unpaid %d, paid %d, queued %d", a.Stock, a.Available, a.GateAvailable, a.Held, a.Sold, a.Queued)
	return describeFindings(title, a.OK, figures, a.Problems)
}

func describeFindings(title string, ok bool, figures string, problems []string) string {
	outcome := "clean"
	if !ok {
		outcome = "PROBLEMS"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s  %s: %s\n", title, outcome, figures)
	for _, problem := range problems {
		fmt.Fprintf(&text, "  - %s\n", problem)
	}
	return text.String()
}
