package gate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"time"

	"seckill/shared/seckill"
)

// View is the gate's copy of a sale. Trust its counts only if it is Ready.
type View struct {
	Sale seckill.Sale
	Counts
	// Line is set only if the sale has one.
	Line seckill.Line
	// SoldOutCachedFor is how much longer an instance may have "sold out" cached. Returned units wait that long.
	SoldOutCachedFor time.Duration
	// ClearedVersion is the version in the tombstone of a sale that has no state, or 0.
	ClearedVersion int64
	// WantsCheck means that this caller should ask for a check of the sale.
	WantsCheck bool
}

// Ready reports whether the gate has all that it needs to sell.
func (v View) Ready() bool { return v.Open && (!v.Sale.HasLine() || v.Line.Version > 0) }

// Has reports whether the gate has exactly this sale. The version alone does not show that:
// a ledger that was restored from a backup gives out the same versions again.
func (v View) Has(sale seckill.Sale) bool {
	here, hereErr := json.Marshal(v.Sale)
	given, givenErr := json.Marshal(sale)
	return hereErr == nil && givenErr == nil && bytes.Equal(here, given)
}

// Read returns a sale with its counts and its line. The caller must act on WantsCheck.
func (g *Gate) Read(ctx context.Context, sale seckill.SaleID) (View, error) {
	return g.read(ctx, sale, true)
}

// ReadWithoutCheck is Read for a caller who will not ask for a check. One that is due is left to the next caller.
func (g *Gate) ReadWithoutCheck(ctx context.Context, sale seckill.SaleID) (View, error) {
	return g.read(ctx, sale, false)
}

func (g *Gate) read(ctx context.Context, sale seckill.SaleID, canRequestCheck bool) (View, error) {
	reply, err := g.run(ctx, readScript, sale, nil, canRequestCheck).Slice()
	if err != nil {
		return View{}, err
	}
	// The head of read.lua describes the two forms of the reply.
	if len(reply) == 3 {
		return View{ClearedVersion: element[int64](reply, 2)}, nil
	}
	view := View{WantsCheck: element[int64](reply, 0) == 1}
	var counts struct {
		Counts
		QuietUntil int64 `json:"quietUntil"`
	}
	err = errors.Join(
		decode(element[string](reply, 2), &view.Sale),
		json.Unmarshal([]byte(element[string](reply, 3)), &counts),
		decode(element[string](reply, 4), &view.Line),
	)
	if err != nil {
		return view, wrap(err, "decode the state", sale)
	}
	view.Counts = counts.Counts
	nowMillis := element[int64](reply, 1)
	view.SoldOutCachedFor = time.Duration(max(0, counts.QuietUntil-nowMillis)) * time.Millisecond
	return view, nil
}
