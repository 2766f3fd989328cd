package blocklist

import (
	"net/netip"
	"strings"
	"time"

	"seckill/shared/seckill"
)

const (
	// MaxBlocks is how many blocks may be in force.
	MaxBlocks = 5000
	// MaxAutomaticBlocks is where automatic blocking stops, which leaves room for an admin's blocks.
	MaxAutomaticBlocks = 4000

	maxReasonChars = 200
	// ipv6Bits is the narrowest IPv6 range: a subscriber can pick any address within it.
	ipv6Bits = 64
	// An IPv4 address in IPv6 form, such as ::ffff:203.0.113.9, has this many bits in front of it.
	mappingBits = 96
)

// Refusals about blocks.
var (
	ErrNoBlock       = seckill.Errorf(seckill.CodeNotFound, "there is no such block")
	ErrTooManyBlocks = seckill.Errorf(seckill.CodeLimitReached, "%d blocks are in force, which is the limit; delete some, or block a wider range", MaxBlocks)
)

// BlockDraft is what an admin sends to create a block.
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
	SaleID    seckill.SaleID `json:"saleId,omitempty" doc:"Only on an automatic block: the sale that found the suspect."`
	CreatedAt time.Time      `json:"createdAt"`
}

// NewBlock checks a draft and puts its range in canonical form.
func NewBlock(draft BlockDraft, now time.Time) (Block, error) {
	draft.Reason = strings.TrimSpace(draft.Reason)
	draft.ExpiresAt = seckill.Instant(draft.ExpiresAt)
	expires := !draft.ExpiresAt.IsZero()
	if err := seckill.CheckText("reason", draft.Reason, 0, maxReasonChars); err != nil {
		return Block{}, err
	}
	if (draft.Buyer == "") == (draft.CIDR == "") {
		return Block{}, seckill.Errorf(seckill.CodeInvalid, "a block needs either buyer or cidr, and not both")
	}
	if expires && !draft.ExpiresAt.After(now) {
		return Block{}, seckill.Errorf(seckill.CodeInvalid, "expiresAt must be in the future")
	}
	if draft.CIDR != "" {
		prefix, err := ParseRange(draft.CIDR)
		if err != nil {
			return Block{}, err
		}
		draft.CIDR = prefix.String()
	} else if err := seckill.CheckText("buyer", draft.Buyer, 1, seckill.MaxBuyerChars); err != nil {
		return Block{}, err
	}
	if err := seckill.CheckYear("expiresAt", draft.ExpiresAt); expires && err != nil {
		return Block{}, err
	}
	return Block{ID: seckill.Digest("block", draft.Buyer, draft.CIDR), BlockDraft: draft, CreatedAt: seckill.Instant(now)}, nil
}

// InForce reports whether the block has not expired.
func (b Block) InForce(now time.Time) bool { return b.ExpiresAt.IsZero() || now.Before(b.ExpiresAt) }

// ParseRange reads an address or a range as people write it.
func ParseRange(text string) (netip.Prefix, error) {
	host, length, isRange := strings.Cut(seckill.CleanIdentifier(text), "/")
	address, err := netip.ParseAddr(strings.Trim(strings.TrimSpace(host), "[]"))
	if err != nil {
		return netip.Prefix{}, seckill.Errorf(seckill.CodeInvalid, "cidr must be an address or a range, such as 203.0.113.0/24 or 2001:db8::/48, with no port and no leading zeros")
	}
	prefix := netip.PrefixFrom(address, address.BitLen())
	if isRange {
		prefix, err = netip.ParsePrefix(prefix.Addr().String() + "/" + strings.TrimSpace(length))
		if err != nil {
			return prefix, seckill.Errorf(seckill.CodeInvalid, "the part of cidr after the slash must be a number from 0 to %d", address.BitLen())
		}
	}
	bits := prefix.Bits()
	switch {
	case !address.Is4In6():
		return address.Prefix(min(bits, ipv6Bits))
	case bits < mappingBits:
		return prefix, seckill.Errorf(seckill.CodeInvalid, "cidr is an IPv4 address in IPv6 form, so the part after the slash must be from 96 to 128")
	default:
		return address.Unmap().Prefix(bits - mappingBits)
	}
}
