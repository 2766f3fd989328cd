// Command catalogue times listing and searching a large catalogue, one request at a time, on
// `seckill dev` with Valkey and OpenSearch. Then it kills OpenSearch and times the plain match.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"seckill/tools/servers"
)

func main() {
	products := flag.Int("products", 10_000, "how many products to create")
	flag.Parse()
	if err := run(*products); err != nil {
		fmt.Fprintln(os.Stderr, "catalogue:", err)
		os.Exit(1)
	}
}

func run(products int) error {
	if products < len(kinds) {
		return fmt.Errorf("-products must be %d or more", len(kinds))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	seckill, err := servers.BuildSeckill(ctx)
	if err != nil {
		return err
	}
	valkey, err := servers.Valkey(ctx)
	if err != nil {
		return err
	}
	defer valkey.Stop()
	openSearch, err := servers.OpenSearch(ctx)
	if err != nil {
		return err
	}
	defer openSearch.Stop()
	dev, err := seckill.Dev(ctx, "--redis", valkey.URL, "--opensearch", openSearch.URL)
	if err != nil {
		return err
	}
	defer dev.Stop()
	target, err := seckill.Target(dev.URL)
	if err != nil {
		return err
	}
	t := &trial{products: products, stopOpenSearch: openSearch.Kill}
	t.api, err = target.SignIn(target.AdminKey, "bench")
	if err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{t.fill, t.reindex, t.list, t.showNew, t.searchOpenSearch, t.searchPlain} {
		if err := step(ctx); err != nil {
			return errors.Join(err, errors.New(dev.Log()))
		}
	}
	fmt.Printf("\n%d products, one request at a time, on %d cores.\n\n", products, runtime.NumCPU())
	return t.times.print(os.Stdout)
}
