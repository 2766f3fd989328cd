package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"seckill/cmd/seckill/rehearsal"
	"seckill/shared/platform/apiclient"
)

type rehearseCommand struct {
	remoteFlags
	Buyers      count         `default:"3000" help:"How many buyers rush the sale."`
	Stock       count         `default:"50" help:"How many units it has."`
	Bots        count         `default:"0" help:"How many of the buyers are scripts, which arrive first, and in a line send 100 times faster."`
	Admission   string        `default:"race" help:"race, or queue for a draw and turns."`
	Challenge   string        `default:"none" help:"none, or work for a proof of work from each buyer."`
	Concurrency count         `default:"64" help:"How many buyers try at once."`
	Patience    time.Duration `default:"90s" help:"How long to retry a call, or to wait for one more order to land."`
}

func (c *rehearseCommand) Run(ctx context.Context) error {
	return c.run(ctx, os.Stdout, os.Stderr)
}

func (c *rehearseCommand) run(ctx context.Context, stdout, stderr io.Writer) error {
	plan := rehearsal.Plan{
		Buyers: int(c.Buyers), Stock: int(c.Stock), Concurrency: int(c.Concurrency), Patience: c.Patience,
		Bots: int(c.Bots), Admission: strings.ToLower(strings.TrimSpace(c.Admission)), Challenge: strings.ToLower(strings.TrimSpace(c.Challenge)),
		Watch: showProgress(stderr),
	}
	api, err := apiclient.New(c.URL, plan.Concurrency)
	if err != nil {
		return err
	}
	target := rehearsal.Target{API: api}
	target.BuyerKey, target.AdminKey, err = loadKeys()
	if err != nil {
		return err
	}
	report, err := rehearsal.Run(ctx, target, plan)
	if err != nil {
		return err
	}
	if err := printResult(stdout, c.JSON, report, describeRehearsal(report)); err != nil {
		return err
	}
	if !report.OK {
		return errors.New("the rehearsal failed")
	}
	return nil
}

// showProgress draws a bar for each stage on a terminal, and writes a line for each tenth elsewhere.
func showProgress(stderr io.Writer) func(rehearsal.Progress) {
	var shown rehearsal.Progress
	if file, ok := stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func(p rehearsal.Progress) {
			if p.Stage != shown.Stage || (p.Done != shown.Done && 10*p.Done/p.Total != 10*shown.Done/p.Total) {
				fmt.Fprintf(stderr, "%s: %d of %d\n", p.Stage, p.Done, p.Total)
			}
			shown = p
		}
	}
	var bar *progressbar.ProgressBar
	return func(p rehearsal.Progress) {
		if p.Stage != shown.Stage {
			bar = progressbar.NewOptions(p.Total, progressbar.OptionSetWriter(stderr), progressbar.OptionSetDescription(string(p.Stage)),
				progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(p.Done) // A bar that cannot be drawn is no reason to stop.
		shown = p
	}
}

func describeRehearsal(r rehearsal.Report) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Sale %s: %d buyers, %d units, %d orders\n\nAnswers\n", r.SaleID, r.Buyers, r.Stock, r.Orders)
	for _, kind := range slices.Sorted(maps.Keys(r.Answers)) {
		fmt.Fprintf(&text, "  %-24s %8d\n", kind, r.Answers[kind])
	}
	fmt.Fprintf(&text, "\nLatency     p50 %.1f ms, p90 %.1f ms, p99 %.1f ms, max %.1f ms\n", r.Latency.P50, r.Latency.P90, r.Latency.P99, r.Latency.Max)
	fmt.Fprintf(&text, "Rush        %.2f s\nLast order  landed %.2f s after the start\n", r.RushSeconds, r.LandedSeconds)
	bots := r.Bots
	if bots != nil {
		fmt.Fprintf(&text, "Bots        %.1f%% of entrants, %.1f%% of wins (%d); a draw gives them %.1[1]f%% ± %.1[4]f in 19 of 20 sales\n",
			100*bots.ShareOfEntrants, 100*bots.ShareOfWins, bots.Wins, 196*bots.StandardError)
	}
	text.WriteString("\nGuarantees\n")
	for _, verdict := range r.Verdicts {
		outcome := "held"
		if !verdict.Held {
			outcome = "BROKEN"
		}
		fmt.Fprintf(&text, "  %-6s %s %-16s %s\n", outcome, verdict.Guarantee, verdict.Name, verdict.Detail)
	}
	return text.String() + "\n" + describeAudit("Audit", r.Audit)
}

// count is a whole number as people type it: 100000, 100,000 or 100_000.
type count int

func (c *count) UnmarshalText(text []byte) error {
	groups := strings.Split(strings.NewReplacer("_", ",", " ", ",").Replace(strings.TrimSpace(string(text))), ",")
	number, err := strconv.Atoi(strings.Join(groups, ""))
	// Only groups of three digits are thousands: 1,5 may mean one and a half.
	if err != nil || slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) {
		return fmt.Errorf("%q is not a whole number such as 3000", text)
	}
	*c = count(number)
	return nil
}
