package gate

import (
	"crypto/sha256"
	"strings"
	"time"

	"seckill/shared/seckill"
)

const filterParts = 64 // As in state.lua.

// soldOutEntry is an instance's cached answer that a sale is sold out.
//
// It does not apply to a buyer who has a hold, even a released one: they may be repeating an attempt,
// and must reach the gate to get their order. The holder filter matches all of those buyers. It also
// matches at most about 1 in 250 of the others, who merely reach the gate as well.
type soldOutEntry struct {
	until         time.Time
	filterVersion string
	filter        [filterParts]string
}

// markOf returns a buyer's mark in the holder filter: the index of a part, and two bytes to find in it.
func markOf(buyer seckill.BuyerKey) [3]byte {
	sum := sha256.Sum256([]byte(buyer))
	return [3]byte{sum[0] % filterParts, sum[1], sum[2]}
}

// KnownSoldOut reports, without any call, that the gate would refuse this buyer as sold out.
func (g *Gate) KnownSoldOut(sale seckill.SaleID, buyer string, now time.Time) bool {
	entry, ok := g.soldOut.Get(sale)
	if !ok || !now.Before(entry.until) {
		return false
	}
	mark := markOf(seckill.KeyOfBuyer(buyer))
	return !strings.Contains(entry.filter[mark[0]], string(mark[1:]))
}

// cachedFilterVersion lets take.lua leave out a filter that this instance has already.
func (g *Gate) cachedFilterVersion(sale seckill.SaleID) string {
	if entry, ok := g.soldOut.Get(sale); ok {
		return entry.filterVersion
	}
	return ""
}

// cacheSoldOut keeps take.lua's answer. filter is the version and then the parts, or empty if it has not changed.
func (g *Gate) cacheSoldOut(sale seckill.SaleID, until time.Time, filter []any) {
	if len(filter) > 0 {
		entry := &soldOutEntry{filterVersion: element[string](filter, 0)}
		for part := range entry.filter {
			entry.filter[part] = element[string](filter, 1+part)
		}
		g.soldOut.Add(sale, entry)
	}
	if entry, ok := g.soldOut.Get(sale); ok {
		entry.until = until
	}
}
