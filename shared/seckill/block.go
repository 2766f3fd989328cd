package seckill

import (
	"net/netip"
	"strings"
	"time"
)

// Limits on blocks. Automatic ones leave room for an admin's.
const (
	MaxBlocks          = 5000
	MaxAutomaticBlocks = 4000
	MaxReasonChars     = 200
	// IPv6Bits is the narrowest IPv6 range: a subscriber picks any address within it.
	IPv6Bits = 64
)

// Refusals about blocks.
var (
	ErrNoBlock       = Errorf(CodeNotFound, "there is no such block")
	ErrTooManyBlocks = Errorf(CodeLimitReached, "%d blocks are in force, which is the limit; delete some, or block a wider range", MaxBlocks)
)

// BlockDraft is what an admin says of a block.
type BlockDraft struct {
	Buyer     string    `json:"buyer,omitempty" doc:"A buyer's id, exactly. A block has this or cidr."`
	CIDR      string    `json:"cidr,omitempty" doc:"An IPv4 or IPv6 address or range. IPv6 is widened to at least a /64."`
	Reason    string    `json:"reason,omitempty" doc:"For admins; the buyer never sees it."`
	ExpiresAt time.Time `json:"expiresAt,omitzero" required:"false" doc:"Without it, the block lasts until it is deleted."`
}

// Block keeps a buyer or a range of addresses out of every sale.
type Block struct {
	ID string `json:"id" doc:"The same for every block of this buyer or range."`
	BlockDraft
	SaleID    SaleID    `json:"saleId,omitempty" doc:"Only on an automatic block: the sale that found the suspect."`
	CreatedAt time.Time `json:"createdAt"`
}

// NewBlock checks a draft and puts its range in the usual form.
func NewBlock(draft BlockDraft, now time.Time) (Block, error) {
	draft.Reason, draft.ExpiresAt = strings.TrimSpace(draft.Reason), Instant(draft.ExpiresAt)
	err := checkText("reason", draft.Reason, 0, MaxReasonChars)
	switch {
	case err != nil:
	case (draft.Buyer == "") == (draft.CIDR == ""):
		err = Errorf(CodeInvalid, "a block needs either buyer or cidr, and not both")
	case !draft.ExpiresAt.IsZero() && !draft.ExpiresAt.After(now):
		err = Errorf(CodeInvalid, "expiresAt must be in the future")
	case draft.Buyer != "":
		err = checkText("buyer", draft.Buyer, 1, MaxBuyerChars)
	default:
		var prefix netip.Prefix
		prefix, err = ParseRange(draft.CIDR)
		draft.CIDR = prefix.String()
	}
	if err == nil && !draft.ExpiresAt.IsZero() {
		err = checkYear("expiresAt", draft.ExpiresAt)
	}
	return Block{ID: Digest("block", draft.Buyer, draft.CIDR), BlockDraft: draft, CreatedAt: Instant(now)}, err
}

// InForce reports whether the block has not expired.
func (b Block) InForce(now time.Time) bool { return b.ExpiresAt.IsZero() || now.Before(b.ExpiresAt) }

// ParseRange reads an address or a range as people write it.
func ParseRange(text string) (netip.Prefix, error) {
	host, length, isRange := strings.Cut(CleanIdentifier(text), "/")
	address, err := netip.ParseAddr(strings.Trim(strings.TrimSpace(host), "[]"))
	if err != nil {
		return netip.Prefix{}, Errorf(CodeInvalid, "cidr must be an address or a range, such as 203.0.113.0/24 or 2001:db8::/48, with no port and no leading zeros")
	}
	prefix := netip.PrefixFrom(address, address.BitLen())
	if isRange {
		if prefix, err = netip.ParsePrefix(prefix.Addr().String() + "/" + strings.TrimSpace(length)); err != nil {
			return prefix, Errorf(CodeInvalid, "the part of cidr after the slash must be a number from 0 to %d", address.BitLen())
		}
	}
	const mappingBits = 96
	switch bits := prefix.Bits(); {
	case !address.Is4In6():
		return address.Prefix(min(bits, IPv6Bits))
	case bits < mappingBits:
		return prefix, Errorf(CodeInvalid, "cidr is an IPv4 address in IPv6 form, so the part after the slash must be from 96 to 128")
	default:
		return address.Unmap().Prefix(bits - mappingBits)
	}
}
