// Command seckill runs the whole system on one machine, and holds the operator's tools.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Dev           devCommand           `cmd:"" help:"Run the whole system on this machine."`
	Token         tokenCommand         `cmd:"" help:"Print a buyer's or an admin's token."`
	Doctor        doctorCommand        `cmd:"" help:"Try what a deployment depends on, and say how to fix what fails."`
	Preflight     preflightCommand     `cmd:"" help:"Say what will limit a sale, and what it will cost."`
	Prepare       prepareCommand       `cmd:"" help:"Turn on the capacity that a sale needs, or with --undo turn it off."`
	Rehearse      rehearseCommand      `cmd:"" help:"Rush a test sale with a crowd of buyers, and judge the guarantees."`
	Audit         auditCommand         `cmd:"" help:"Check that the money and each sale's units add up."`
	Draw          drawCommand          `cmd:"" help:"Check a queue sale's seed, and recompute its draw."`
	Redrive       redriveCommand       `cmd:"" help:"Show the dead letters of each queue, and resend or discard them."`
	Reindex       reindexCommand       `cmd:"" help:"Rebuild the search index, while search goes on."`
	Restore       restoreCommand       `cmd:"" help:"Put a restored table in place of the one in use, which is kept."`
	FireSchedules fireSchedulesCommand `cmd:"" help:"Fire the schedules that an AWS emulator only stores."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop. A second one ends the process at once.
	context.AfterFunc(ctx, stop)

	parsed := kong.Parse(&commands{},
		kong.Name("seckill"),
		kong.Description("A flash-sale engine."),
		kong.Vars{"version": version()},
		kong.ShortUsageOnError(),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	parsed.FatalIfErrorf(parsed.Run())
}
