//go:build browser

package browser

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
)

// New York's clocks go forward on 2099-03-08 and back on 2099-11-01.

func TestConsoleKeepsTheInstantOfATimeThatIsSavedUnchanged(t *testing.T) {
	c := startConsole(t, Device{TimeZone: "America/New_York"})
	times := stacktest.Fields{"startsAt": "2099-11-01T06:30:15.25Z", "endsAt": "2099-12-01T00:00:00Z"}
	sale := "/sales/" + c.stack.CreateSale(times)
	c.signIn("/")
	for zone, start := range map[string]string{"America/New_York": "2099-11-01T01:30:15", "Asia/Kolkata": "2099-11-01T12:00:15"} {
		c.visit(sale + "/edit")
		c.Choose("Time zone", zone)
		assert.Equal(t, start, c.Value("Starts"))
		c.FillTime("Ends", c.Value("Ends"))
		c.Fill("Name", zone)
		c.Click("button", "Save")
		c.Wait("heading", zone)
		assert.Subset(t, c.read(sale), times)
	}
}

func TestConsoleExplainsTheMissingAndTheRepeatedHour(t *testing.T) {
	c := startConsole(t, Device{TimeZone: "Asia/Shanghai"})
	sale := "/sales/" + c.stack.CreateSale(nil)
	c.signIn(sale + "/edit")
	c.Choose("Time zone", "America/New_York")
	c.FillTime("Starts", "2099-03-08T02:30")
	c.FillTime("Ends", "2099-11-01T01:30")
	c.Click("button", "Save")
	c.WaitText("02:30 does not exist on that day in America/New_York")
	c.WaitText("01:30 comes twice on that day in America/New_York")
	c.Inspect("console-hours")

	c.FillTime("Starts", "2099-03-08T03:30")
	c.Click("radio", "The second")
	c.Click("button", "Save")
	c.Wait("heading", "Launch")
	assert.Subset(t, c.read(sale), stacktest.Fields{"startsAt": "2099-03-08T07:30:00Z", "endsAt": "2099-11-01T06:30:00Z"})

	// Changes of half an hour, at midnight, and of a whole day.
	assert.Equal(t, [][]string{{"2027-04-03T14:45", "2027-04-03T15:15"}, {}, {}}, Eval[[][]string](c.Page, importing(t, "typed/time.js")+`.then(({ instantsOf }) =>
		[["2027-04-04T01:45", "Australia/Lord_Howe"], ["2018-11-04T00:00", "America/Sao_Paulo"], ["2011-12-30T12:00", "Pacific/Apia"]]
			.map(([wall, zone]) => instantsOf(wall, zone).map((at) => new Date(at).toISOString().slice(0, 16))))`))
}
