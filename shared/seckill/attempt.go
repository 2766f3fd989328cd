package seckill

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// Purchase is what a buyer asks for.
type Purchase struct {
	Quantity int64             `json:"quantity" required:"false" default:"1" minimum:"1" maximum:"10000"`
	Metadata map[string]string `json:"metadata,omitempty" doc:"The merchant's own strings by name, 1 KB in all."`
}

// Check refuses a purchase that no sale could accept.
func (p Purchase) Check() error {
	size := 0
	for name, value := range p.Metadata {
		size += len(name) + len(value)
	}
	if size > MaxMetadataBytes {
		return Errorf(CodeInvalid, "metadata has %d bytes of names and values; the limit is %d", size, MaxMetadataBytes)
	}
	return checkRange("quantity", p.Quantity, 1, MaxQuantity)
}

// Fingerprint tells a retry from another purchase under the same idempotency key.
func (p Purchase) Fingerprint() string {
	parts := []string{strconv.FormatInt(p.Quantity, 10)}
	for _, name := range slices.Sorted(maps.Keys(p.Metadata)) {
		parts = append(parts, name, p.Metadata[name])
	}
	return Digest(parts...)[:12]
}

// Attempt is a purchase that has a hold at the gate and is on its way to the ledger.
type Attempt struct {
	OrderID OrderID `json:"orderId"`
	Buyer   string  `json:"buyer"`
	Purchase
	// SaleVersion is the version of the sale that the gate judged by.
	SaleVersion int64 `json:"saleVersion"`
}

// Check refuses an attempt that buy cannot have made.
func (a Attempt) Check() error {
	id, err := ParseOrderID(string(a.OrderID))
	if err != nil || id != a.OrderID || !id.BelongsTo(a.Buyer) {
		return Errorf(CodeInvalid, "orderId is not an id of this buyer's")
	}
	return cmp.Or(CheckBuyer(a.Buyer), a.Purchase.Check())
}
