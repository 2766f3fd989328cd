//go:build browser

package browser

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
)

func TestConsoleReadsMoneyAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	// Each is the minor units, or words of the refusal.
	for currency, amounts := range map[string]map[string]string{
		"USD": {
			"12": "1200", "12.5": "1250", "12,50": "1250", ".5": "50", "12.": "1200", " $ 19.99 ": "1999", "19.99 usd": "1999", "4.35": "435",
			"1,299": "129900", "1,299.50": "129950", "1.299,50": "129950", "1 299,50": "129950", "1'299.50": "129950",
			"1.234.567": "123456700", "12,34,567.89": "123456789", "１２。５": "1250", "0.500": "50",
			"90071992547409.91": "9007199254740991", "90071992547409.93": "too large",
			"1.299": "could mean", "0.005": "at most 2", "12.3456": "at most 2", "-5": "negative", "$-5": "negative", "(5)": "negative",
			"1,2,3": "Enter a number", "1 2": "Enter a number", "1e3": "Enter a number", "ten": "Enter a number", ".": "Enter a number",
			"1,299,50": "Enter a number", "€5": "in USD", "5k": "in USD",
		},
		"JPY": {"80": "80", "￥8,000": "8000", "80.00": "80", "80.5": "whole number", "8.000": "could mean"},
		"KWD": {"1.299": "1299", "1,5": "1500", "1,299.000": "1299000", "1,299": "could mean"},
	} {
		t.Run(currency, func(t *testing.T) {
			c := startConsole(t, Device{}, stacktest.Parameter("Currency", currency))
			c.Go("/admin")
			for typed, want := range amounts {
				got := Eval[string](c.Page, importing(t, "typed/money.js")+script(`.then(({ parseMoney }) => parseMoney(%s)).catch((e) => e.message).then(String)`, typed))
				if want[0] <= '9' {
					assert.Equal(t, want, got, typed)
				} else {
					assert.Contains(t, got, want, typed)
				}
			}
		})
	}
}

func TestConsoleCreditsOnceThroughLostAnswersAndAReload(t *testing.T) {
	c := startConsole(t, Device{})
	c.signIn("/accounts")
	c.Fill("Buyer's id", " ada ")
	c.Click("button", "Open")
	ask := func() {
		c.Click("button", "Add credit")
		c.Fill("Amount", "25")
	}
	restore := c.LoseAnswers(http.MethodPost, "*/credits", 0)
	ask()
	c.Click("button", "Add $25.00")
	c.WaitText("it may have gone through")
	restore()
	c.Reload()
	ask()
	c.WaitText("it may have gone through")
	c.confirm("Add $25.00")
	assert.EqualValues(t, 2500, c.read("/accounts/ada")["balance"])

	ask()
	c.confirm("Add $25.00")
	c.WaitText("Balance $50.00")
}
