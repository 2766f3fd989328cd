// Command bench measures the paths of a rush against their goals. It loads `seckill dev` on Valkey
// with wrk, and gives each rate as a share of a bare net/http server that gets the same requests just before.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"

	"seckill/shared/platform/token"
	"seckill/tools/bench/rig"
	"seckill/tools/servers"
)

const (
	maxSeconds = 30
	chartFile  = "docs/images/speed.svg"
)

func main() {
	rounds := flag.Int("rounds", 7, "how many times to measure each path")
	seconds := flag.Int("seconds", 2, "how long each measurement lasts")
	only := flag.String("only", "", "the scenarios to run, such as sold-out,cpu")
	chart := flag.Bool("chart", false, "draw the shares beside the peers' in "+chartFile)
	flag.Parse()
	if err := run(*rounds, *seconds, *only, *chart); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(rounds, seconds int, only string, chart bool) error {
	if rounds < 1 || seconds < 1 || seconds > maxSeconds {
		return fmt.Errorf("-rounds must be 1 or more, and -seconds from 1 to %d", maxSeconds)
	}
	chosen, err := rig.Only(only, scenarios, func(s scenario) string { return s.name })
	if err != nil {
		return err
	}
	if chart && only != "" {
		return errors.New("-chart needs a whole run, so leave out -only")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := os.MkdirTemp("", "seckill-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b, err := newBench(ctx, dir, seconds)
	if err != nil {
		return err
	}
	defer b.bare.Stop()

	for round := range rounds {
		for _, s := range chosen {
			if s.once && round > 0 {
				continue
			}
			fmt.Fprintf(os.Stderr, "round %d of %d: %s\n", round+1, rounds, s.name)
			if err := s.run(ctx, b); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	fmt.Printf("\n%d rounds of wrk -t1 -c%d -d%d on %d cores. A Redis call is a round trip.\n\n", rounds, rig.Connections, seconds, runtime.NumCPU())
	if err := b.figures.print(os.Stdout, chosen); err != nil || !chart {
		return err
	}
	return b.saveChart(ctx)
}

// bench is what all scenarios share.
type bench struct {
	seckill servers.Seckill
	wrk     wrk
	bare    *servers.Process
	figures figures
}

func newBench(ctx context.Context, dir string, seconds int) (*bench, error) {
	seckill, seckillErr := servers.BuildSeckill(ctx)
	program, bareErr := servers.Build(ctx, "tools/bench/bare")
	key, keyErr := token.NewKey(token.Buyer, seckill.BuyerSecret)
	address, addressErr := servers.FreeAddress(ctx)
	if err := errors.Join(seckillErr, bareErr, keyErr, addressErr); err != nil {
		return nil, err
	}
	w, err := newWrk(dir, seconds, key)
	if err != nil {
		return nil, err
	}
	url := "http://" + address
	bare, err := servers.Start(ctx, servers.Spec{Program: program, Args: []string{"-addr", address}, URL: url, Ready: servers.Answers(url)})
	return &bench{seckill: seckill, wrk: w, bare: bare, figures: figures{}}, err
}

func (b *bench) saveChart(ctx context.Context) error {
	root, err := servers.Root(ctx)
	if err != nil {
		return err
	}
	file := filepath.Join(root, chartFile)
	return errors.Join(os.MkdirAll(filepath.Dir(file), 0o750), os.WriteFile(file, []byte(b.figures.chart()), 0o600))
}
