package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
)

type reindexCommand struct{ remoteFlags }

func (c *reindexCommand) Run(ctx context.Context) error {
	return apiclient.BlameSecret(token.Admin, c.run(ctx, os.Stdout, os.Stderr))
}

func (c *reindexCommand) run(ctx context.Context, stdout, progress io.Writer) error {
	admin, err := c.adminClient(token.Caller{Subject: "reindex"})
	if err != nil {
		return err
	}
	done, err := admin.Reindex(ctx, func(state apiclient.Reindexing) {
		if state.Index != "" {
			fmt.Fprintf(progress, "%s: %d products copied\n", state.Index, state.Indexed)
		}
	})
	if err != nil {
		return fmt.Errorf("rebuilding the search index: %w", err)
	}
	if done.Index == "" {
		return printResult(stdout, c.JSON, done, "There is no index to rebuild: with no OpenSearch, search reads the catalogue itself.\n")
	}
	return printResult(stdout, c.JSON, done, fmt.Sprintf("Search now reads %s.\n", done.Index))
}
