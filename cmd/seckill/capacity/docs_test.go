package capacity_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"seckill/cmd/seckill/capacity"
	"seckill/docs/docstest"
)

var planned = []capacity.Sale{
	{Buyers: 10_000, Stock: 100, Rush: 10 * time.Second, Poll: 2 * time.Second},
	{Buyers: 100_000, Stock: 1000, Rush: 10 * time.Second, Poll: 2 * time.Second},
	{Buyers: 1_000_000, Stock: 5000, Rush: 40 * time.Second, Poll: 8 * time.Second},
	{Buyers: 100_000, Stock: 1000, Queue: true, Rush: time.Minute, Poll: 2 * time.Second},
}

var english = message.NewPrinter(language.English)

// row has a cell for each planned sale.
func row(title string, cell func(capacity.Sale) string) string {
	for _, sale := range planned {
		title += " | " + cell(sale)
	}
	return "| " + title + " |\n"
}

func heading(title string) string {
	crowd := map[bool]string{false: "%d buyers", true: "%d in a line"}
	return row(title, func(s capacity.Sale) string { return english.Sprintf(crowd[s.Queue], s.Buyers) }) +
		"|" + strings.Repeat("---|", 1+strings.Count(title, "|")+len(planned)) + "\n"
}

func whole(number float64) string { return english.Sprintf("%.0f", number) }

func peakTable() string {
	return heading("Busiest second") +
		row("`--stock`, `--rush`, `--poll`", func(s capacity.Sale) string { return english.Sprintf("%d, %s, %s", s.Stock, s.Rush, s.Poll) }) +
		row("Requests at CloudFront", func(s capacity.Sale) string { return whole(s.Peak().Edge) }) +
		row("Requests at API Gateway", func(s capacity.Sale) string { return whole(s.Peak().Origin) }) +
		row("Joins", func(s capacity.Sale) string { return whole(s.Peak().Joins) }) +
		row("Scripts at the gate", func(s capacity.Sale) string { return whole(s.Peak().Gate) }) +
		row("The same, once sold out", func(s capacity.Sale) string { return whole(s.Peak().GateSoldOut) }) +
		row("Orders", func(s capacity.Sale) string { return whole(s.Peak().Orders) })
}

func limitTable() string {
	table := heading("Limit | Default")
	for i, limit := range planned[0].Limits(capacity.Defaults) {
		table += row(limit.Name+" | "+whole(limit.Have), func(s capacity.Sale) string {
			if own := s.Limits(capacity.Defaults)[i]; !own.OK {
				return "**" + whole(own.Need) + "**"
			}
			return whole(s.Limits(capacity.Defaults)[i].Need)
		})
	}
	return table
}

func preparationTable() string {
	table := heading("Parameter")
	for i, setting := range planned[0].Prepare(capacity.Defaults).Settings() {
		table += row("`"+setting.Parameter+"`", func(s capacity.Sale) string { return whole(s.Prepare(capacity.Defaults).Settings()[i].Value) })
	}
	return table +
		row("**USD an hour**", func(s capacity.Sale) string { return fmt.Sprintf("%.2f", s.Prepare(capacity.Defaults).Hourly().USD) }) +
		row("**USD once**", func(s capacity.Sale) string {
			return fmt.Sprintf("%.2f", s.Prepare(capacity.Defaults).Once(capacity.Defaults).USD)
		})
}

func costTable() string {
	table := heading("USD for one sale")
	for i, charge := range planned[0].Cost().Charges {
		table += row(charge.Name, func(s capacity.Sale) string { return fmt.Sprintf("%.2f", s.Cost().Charges[i].USD) })
	}
	return table + row("**Total**", func(s capacity.Sale) string { return fmt.Sprintf("**%.2f**", s.Cost().USD) })
}

func idleTable() string {
	table := "| An idle month | USD |\n|---|---|\n"
	for _, charge := range capacity.Idle().Charges {
		table += fmt.Sprintf("| %s | %.2f |\n", charge.Name, charge.USD)
	}
	return table + fmt.Sprintf("| **Total** | **%.2f** |\n", capacity.Idle().USD)
}

func callTable() string {
	line := func(step string, c capacity.Calls) string {
		return fmt.Sprintf("| %s | %g | %g | %g | %g | %g |\n", step, c.Redis, c.Messages, c.Reads, c.Writes, c.IndexWrites)
	}
	return "| Step | Valkey calls | SQS messages | Read units | Write units | Index write units |\n|---|---|---|---|---|---|\n" +
		line("Read the sale", capacity.ReadSale) + line("Lose at the gate", capacity.Lose) + line("Win", capacity.Win) +
		line("Join a line", capacity.Join) +
		line("Commit ten orders", capacity.Commit) + line("Read an order", capacity.ReadOrder) + line("Pay from a balance", capacity.Pay) +
		line("Tell the gate of it", capacity.Confirm) + line("Reconcile, with no sale", capacity.Reconcile)
}

func TestTheDocsTablesAreTheModels(t *testing.T) {
	for name, table := range map[string]string{
		"peak": peakTable(), "limits": limitTable(), "prepare": preparationTable(), "cost": costTable(), "idle": idleTable(), "calls": callTable(),
	} {
		docstest.Generated(t, "docs/reference/capacity.md", name, table)
	}
}

func TestTheModelByHand(t *testing.T) {
	sale := planned[2]
	assert.Equal(t, capacity.Peak{Edge: 151_000, Origin: 26_100, Attempts: 25_000, Gate: 25_200, GateSoldOut: 2200, ECPUs: 78_600, Orders: 1000}, sale.Peak())
	// One request for each buyer, eleven more for each winner, and 100 reads a second for 160 s, at 3.50 a million.
	assert.Equal(t, capacity.Charge{Name: "API Gateway", USD: 3.75}, sale.Cost().Charges[1])
	sale.Stock = 10_000
	assert.InDelta(t, 25_100, sale.Peak().GateSoldOut, 0, "too many winners to remember")
}
