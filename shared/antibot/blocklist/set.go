package blocklist

import (
	"math"
	"net/netip"
	"slices"
	"strings"
	"time"

	"seckill/shared/seckill"
)

// Set holds blocks for fast lookup. Its values are expiries in Unix milliseconds.
// A change to the blocks has the same form.
type Set struct {
	Buyers map[seckill.BuyerKey]int64 `json:"buyers"`
	Ranges map[netip.Prefix]int64     `json:"ranges"`
	// Lengths are the prefix lengths in use. A lookup tries each, so it takes at most 65 tries however many ranges there are.
	Lengths []int `json:"lengths"`
}

// lifted is the expiry that a change gives to a block that it ends.
const lifted = 0

// NewSet indexes blocks.
func NewSet(blocks []Block) Set {
	var set Set
	for _, block := range blocks {
		until := int64(math.MaxInt64)
		if !block.ExpiresAt.IsZero() {
			until = block.ExpiresAt.UnixMilli()
		}
		set.put(block, until)
	}
	return set
}

// Lifting returns the change that ends blocks.
func Lifting(blocks ...Block) Set {
	var change Set
	for _, block := range blocks {
		change.put(block, lifted)
	}
	return change
}

func (s *Set) put(block Block, until int64) {
	prefix, err := netip.ParsePrefix(block.CIDR)
	if err != nil {
		s.putBuyer(seckill.KeyOfBuyer(block.Buyer), until)
	} else {
		s.putRange(prefix, until)
	}
}

func (s *Set) putBuyer(buyer seckill.BuyerKey, until int64) {
	if s.Buyers == nil {
		s.Buyers = map[seckill.BuyerKey]int64{}
	}
	s.Buyers[buyer] = until
}

func (s *Set) putRange(prefix netip.Prefix, until int64) {
	if s.Ranges == nil {
		s.Ranges = map[netip.Prefix]int64{}
	}
	s.Ranges[prefix] = until
	if !slices.Contains(s.Lengths, prefix.Bits()) {
		s.Lengths = append(s.Lengths, prefix.Bits())
	}
}

// apply adds, replaces or lifts each block of a change.
func (s *Set) apply(change Set) {
	for buyer, until := range change.Buyers {
		if until == lifted {
			delete(s.Buyers, buyer)
		} else {
			s.putBuyer(buyer, until)
		}
	}
	for prefix, until := range change.Ranges {
		if until == lifted {
			delete(s.Ranges, prefix)
		} else {
			s.putRange(prefix, until)
		}
	}
}

func (s Set) size() int { return len(s.Buyers) + len(s.Ranges) }

// Blocks reports whether the buyer or the network, an IPv4 address or an IPv6 /64, is blocked.
func (s Set) Blocks(buyer, network string, now time.Time) bool {
	if len(s.Buyers) > 0 && now.UnixMilli() < s.Buyers[seckill.KeyOfBuyer(buyer)] {
		return true
	}
	if len(s.Ranges) == 0 {
		return false
	}
	host, _, _ := strings.Cut(network, "/")
	address, err := netip.ParseAddr(host)
	return err == nil && slices.ContainsFunc(s.Lengths, func(bits int) bool {
		return now.UnixMilli() < s.Ranges[netip.PrefixFrom(address, bits).Masked()]
	})
}
