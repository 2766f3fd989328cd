package gate

import (
	"context"
	"encoding/json"

	"seckill/shared/seckill"
)

// lineRules is what the scripts need of a line.
type lineRules struct {
	Version int64            `json:"version"`
	Sales   []seckill.SaleID `json:"sales"`
	Open    bool             `json:"open"`
	Running bool             `json:"running"`
	Missed  seckill.Ticket   `json:"missed"`
	Turns   []turnRules      `json:"turns"`
}

type turnRules struct {
	UpTo seckill.Ticket `json:"upTo"`
	// EndsAt is in Unix milliseconds.
	EndsAt int64 `json:"endsAt"`
}

// LoadLine stores the line of the sale's group, unless the gate has a newer one or lacks the sale.
func (g *Gate) LoadLine(ctx context.Context, sale seckill.SaleID, line seckill.Line) error {
	// The slices are never nil: that would be null in JSON, which Lua cannot loop over.
	rules := lineRules{
		Version: line.Version, Sales: append([]seckill.SaleID{}, line.Sales...), Open: line.Open, Running: line.Running,
		Missed: line.Missed, Turns: []turnRules{},
	}
	for _, turn := range line.Turns {
		rules.Turns = append(rules.Turns, turnRules{UpTo: turn.UpTo, EndsAt: turn.EndsAt.UnixMilli()})
	}
	rulesJSON, err := json.Marshal(rules)
	if err != nil {
		return wrap(err, "encode the line", sale)
	}
	lineJSON, err := json.Marshal(line)
	if err != nil {
		return wrap(err, "encode the line", sale)
	}
	return g.run(ctx, lineScript, sale, nil, line.Version, rulesJSON, lineJSON).Err()
}

// Lines reads the line of each sale's group in one round trip. One that is missing or unread has the version 0.
func (g *Gate) Lines(ctx context.Context, sales ...seckill.SaleID) ([]seckill.Line, error) {
	return readField[seckill.Line](ctx, g, sales, func(seckill.SaleID) string { return "line" })
}
