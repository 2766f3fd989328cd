package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"seckill/shared/platform/token"
)

type tokenCommand struct {
	Buyer string        `xor:"role" placeholder:"ID" help:"Sign in as this buyer."`
	Admin string        `xor:"role" placeholder:"NAME" help:"Sign in as this admin."`
	Scope string        `placeholder:"ROLE" help:"The admin's role: read, support or warehouse. With none, the admin is the owner."`
	TTL   time.Duration `default:"24h" help:"How long the token lasts, such as 15m or 720h."`
	stackFlags
}

func (c *tokenCommand) Run(ctx context.Context) error {
	minted, err := c.mint(ctx)
	if err != nil {
		return err
	}
	_, err = fmt.Println(minted)
	return err
}

func (c *tokenCommand) mint(ctx context.Context) (string, error) {
	scope := strings.ToLower(strings.TrimSpace(c.Scope))
	switch {
	case c.Buyer == "" && c.Admin == "":
		return "", errors.New("say whose token it is, with --buyer ID or --admin NAME")
	case c.TTL < time.Second:
		return "", fmt.Errorf("--ttl must be 1s or more, not %s", c.TTL)
	case c.Scope != "" && !slices.Contains(token.Scopes, scope):
		return "", fmt.Errorf("--scope must be one of %s, not %q", strings.Join(token.Scopes, ", "), c.Scope)
	case scope != "" && c.Admin == "":
		return "", errors.New("--scope is for admins: a buyer's token has none")
	}
	role, caller := token.Buyer, token.Caller{Subject: c.Buyer}
	if c.Admin != "" {
		role, caller = token.Admin, token.Caller{Subject: c.Admin, Scope: scope}
	}
	if c.Stack != nil {
		stack, err := c.open(ctx)
		if err != nil {
			return "", err
		}
		if err := useSecrets(ctx, stack, role); err != nil {
			return "", err
		}
	}
	return mintToken(role, caller, c.TTL)
}
