package ledger

import (
	"context"
	"fmt"
	"strings"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const salesPerGroupSearch = 200

// GroupName returns the group that a new sale joins when an admin sends this name. That is the
// cleaned name, unless an earlier release stored a group under the name as it was sent: a sale's
// id is derived from its group's spelling, so only that spelling shares the group's limit.
// A name that needs no cleaning costs no read.
func (l *Ledger) GroupName(ctx context.Context, sent string) (string, error) {
	sent = strings.TrimSpace(sent)
	cleaned := seckill.CleanIdentifier(sent)
	if cleaned == sent {
		return cleaned, nil
	}
	query := dynamo.Query{Index: dynamo.ByAge, Partitions: []string{allSales}, PageSize: salesPerGroupSearch}
	for sale, err := range dynamo.Decoded(ctx, l.table, query, dynamo.Decode[seckill.Sale]) {
		if err != nil {
			return "", fmt.Errorf("look for the group %.100q: %w", sent, err)
		}
		if strings.EqualFold(sale.Group, sent) {
			return sale.Group, nil
		}
	}
	return cleaned, nil
}
