package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"seckill/cmd/seckill/rehearsal"
)

const legend = `
Rejected: a 202 that ended as a recorded rejection, at most as many as were still queued when selling resumed.
Errors: answers of 5xx and lost connections; the buyer tried again with the same key.
Resumed, Settled: from the end of the fault to the next new winner, and to the last order's commit.
`

func printTable(out io.Writer, plan rehearsal.Plan, rows []row) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%d buyers, %d at a time, for %d units. Each fault strikes when two fifths are won.\n\n", plan.Buyers, plan.Concurrency, plan.Stock)
	fmt.Fprintln(table, "Fault\tSold\tOversold\tUnsold\tWinners lost\tOver limit\tRejected\tErrors\tResumed\tSettled\tResult")
	for _, r := range rows {
		if r.err != nil {
			fmt.Fprintf(table, "%s\t-\t-\t-\t-\t-\t-\t-\t-\t-\tFAILED\n", r.fault.name)
			continue
		}
		times, result := "-\t-", "ok"
		if r.fault.strike != nil && r.unproven == nil {
			times = fmt.Sprintf("%.1f s\t%.1f s", r.resumed.Seconds(), r.settled.Seconds())
		}
		if r.failure() != nil {
			result = "FAILED"
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%s\t%s\n",
			r.fault.name, r.sold, r.oversold, r.unsold, r.lost, r.overLimit, r.rejected, r.buyersErrors, times, result)
	}
	fmt.Fprint(table, legend)
	return table.Flush()
}
