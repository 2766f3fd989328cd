package admin

import (
	"encoding/json"
	"regexp"
	"strconv"
	"time"

	"github.com/bojanz/currency"

	"seckill/shared/seckill"
)

// A spreadsheet runs text that starts like a formula, and rewrites text that looks like a number,
// a date or a truth value: it drops a postcode's leading zero and rounds a tracking number.
var (
	formulaLike = regexp.MustCompile(`^(\s*[=+\-@＝＋－＠]|[\t\r\n'])`)
	valueLike   = regexp.MustCompile(`(?i)^\s*([$€£¥(.]*\d[\d\s.,:/%()-]*(e[+-]?\d+|[ap]m)?|true|false|` +
		`(\d+[ /-]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ /-]?\d+|\d+[ /-]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)\s*$`)
	// Such a number is shown just as it was written.
	plainNumber = regexp.MustCompile(`^[1-9]\d{0,10}$`)
)

type cell struct{ column, value string }

func csvHeader() []string {
	var header []string
	for _, cell := range cellsOf(seckill.Order{}) {
		header = append(header, cell.column)
	}
	return header
}

func csvRow(order seckill.Order) []string {
	var row []string
	for _, cell := range cellsOf(order) {
		row = append(row, cell.value)
	}
	return row
}

func cellsOf(order seckill.Order) []cell {
	paid, _ := order.Paid()
	contact, to, sent := orZero(order.Contact), orZero(order.ShipTo), orZero(order.Fulfilment)
	var metadata []byte
	if len(order.Metadata) > 0 {
		metadata, _ = json.Marshal(order.Metadata) //nolint:errchkjson // Strings.
	}
	major := func(minor int64) string {
		amount, _ := currency.NewAmountFromInt64(minor, order.Currency) // The currency was checked when the sale was made.
		return amount.Number()
	}
	return []cell{
		{"id", string(order.ID)}, {"saleId", safeCell(string(order.SaleID))}, {"buyer", safeCell(order.Buyer)},
		{"sku", safeCell(order.SKU)}, {"name", safeCell(order.Name)}, {"label", safeCell(order.Label)},
		{"quantity", strconv.FormatInt(order.Quantity, 10)}, {"amount", strconv.FormatInt(order.Amount, 10)}, {"currency", order.Currency},
		{"total", major(order.Amount)}, {"refunds", major(-order.Refunded())}, {"net", major(order.Revenue())},
		{"status", string(order.Status)}, {"method", string(paid.Method)}, {"reference", safeCell(paid.Reference)},
		{"createdAt", timeCell(order.CreatedAt)}, {"updatedAt", timeCell(order.UpdatedAt)}, {"paidAt", timeCell(order.PaidAt)},
		{"contactName", safeCell(contact.Name)}, {"email", safeCell(contact.Email)}, {"phone", safeCell(contact.Phone)},
		{"shipName", safeCell(to.Name)}, {"line1", safeCell(to.Line1)}, {"line2", safeCell(to.Line2)}, {"city", safeCell(to.City)},
		{"state", safeCell(to.State)}, {"postalCode", safeCell(to.PostalCode)}, {"country", safeCell(to.Country)},
		{"carrier", safeCell(sent.Carrier)}, {"tracking", safeCell(sent.Tracking)}, {"fulfilledAt", timeCell(sent.FulfilledAt)},
		{"test", strconv.FormatBool(order.Test)}, {"metadata", string(metadata)},
		{"disputed", strconv.FormatBool(order.Disputed())}, {"testPayment", strconv.FormatBool(paid.Test)},
	}
}

// safeCell puts an apostrophe before text that a spreadsheet would run or rewrite. Text that starts
// with an apostrophe gets a second, so a program can undo this. Our own numbers do not pass through
// here, so a negative amount stays a number.
func safeCell(value string) string {
	if formulaLike.MatchString(value) || (valueLike.MatchString(value) && !plainNumber.MatchString(value)) {
		return "'" + value
	}
	return value
}

func timeCell(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.UTC().Format(time.RFC3339)
}
