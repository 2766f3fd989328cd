package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"seckill/shared/seckill"
)

type drawCommand struct {
	Seed     string   `required:"" help:"The sale's seed, which it shows once entries have closed."`
	SeedHash string   `required:"" help:"The seedHash that the sale showed before then."`
	Buyers   []string `arg:"" optional:"" sep:"none" name:"buyer" help:"Ids of buyers who joined before entries closed. With none, they are read from standard input, one on each line."`
}

func (c *drawCommand) Run() error { return c.run(os.Stdin, os.Stdout) }

func (c *drawCommand) run(stdin io.Reader, stdout io.Writer) error {
	seed := strings.ToLower(strings.TrimSpace(c.Seed))
	hash := seckill.HashOfSeed(seed)
	if !strings.EqualFold(hash, strings.TrimSpace(c.SeedHash)) {
		return fmt.Errorf("this is not the seed that the sale committed to: its hash is %s", hash)
	}
	buyers := c.Buyers
	if len(buyers) == 0 {
		lines := bufio.NewScanner(stdin)
		for lines.Scan() {
			if lines.Text() != "" {
				buyers = append(buyers, lines.Text())
			}
		}
		if err := lines.Err(); err != nil {
			return fmt.Errorf("reading the buyers: %w", err)
		}
	}
	if len(buyers) == 0 {
		return errors.New("the seed matches its hash, but no buyer was named")
	}
	entrants := make([]seckill.Entrant, len(buyers))
	for i, buyer := range buyers {
		entrants[i] = seckill.Entrant{Buyer: buyer, Ticket: seckill.DrawnTicket(seed, buyer)}
	}
	slices.SortFunc(entrants, func(a, b seckill.Entrant) int { return cmp.Compare(a.Ticket, b.Ticket) })
	var text strings.Builder
	for _, entrant := range slices.Compact(entrants) {
		fmt.Fprintf(&text, "%s %s\n", entrant.Ticket, entrant.Buyer)
	}
	_, err := io.WriteString(stdout, text.String())
	return err
}
