package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
)

const reindexTokenTTL = 6 * time.Hour

type reindexCommand struct{ remoteFlags }

func (c *reindexCommand) Run(ctx context.Context) error {
	return apiclient.BlameSecret(token.Admin, c.run(ctx, os.Stdout, os.Stderr))
}

func (c *reindexCommand) run(ctx context.Context, stdout, progress io.Writer) error {
	api, err := apiclient.New(c.URL, 1)
	if err != nil {
		return err
	}
	minted, err := mintToken(token.Admin, token.Caller{Subject: "reindex"}, reindexTokenTTL)
	if err != nil {
		return err
	}
	done, err := api.As(minted).Reindex(ctx, func(state apiclient.Reindexing) {
		if state.Index != "" {
			fmt.Fprintf(progress, "%s: %d products copied\n", state.Index, state.Indexed)
		}
	})
	if err != nil {
		return fmt.Errorf("rebuilding the search index: %w", err)
	}
	if done.Index == "" {
		return c.print(stdout, done, "There is no index to rebuild: with no OpenSearch, search reads the catalogue itself.\n")
	}
	return c.print(stdout, done, fmt.Sprintf("Search now reads %s.\n", done.Index))
}
