package seckill

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"math/rand/v2"
	"strconv"
	"strings"
)

// The alphabet is in ASCII order, so ids sort as their hashes do.
const alphabet = "0123456789abcdefghijklmnopqrstuv"

var idEncoding = base32.NewEncoding(alphabet).WithPadding(base32.NoPadding)

const (
	tagChars       = 12
	saleHashChars  = 8
	saleSumChars   = 4
	saleIDChars    = tagChars + saleHashChars + saleSumChars
	orderHashChars = 20
	orderSumChars  = 6
	orderIDChars   = saleIDChars + 1 + orderHashChars + orderSumChars
	digestChars    = 26
)

// Digest hashes parts to 130 bits of plain text. Each part is prefixed with its length,
// so no two lists share a digest. Stored keys depend on it: it must never change.
func Digest(parts ...string) string {
	input := make([]byte, 0, 256)
	for _, part := range parts {
		input = append(binary.BigEndian.AppendUint64(input, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(input)
	var text [32]byte
	idEncoding.Encode(text[:], sum[:20])
	return string(text[:digestChars])
}

// SaleID is the tag of the sale's group, a hash and a checksum.
type SaleID string

// testTagPrefix starts the group tag of a test sale. Limits, lines, passes and the gate's state all
// go by the tag, so a rehearsal shares none of them with real sales, whatever group it names.
const testTagPrefix = "test"

// NewSaleID derives a real sale's id from seed. With no group, the sale is a group of its own,
// which later sales can join by naming its id.
func NewSaleID(group, seed string) SaleID {
	tag := tagOfGroup(group, seed)
	if strings.HasPrefix(tag, testTagPrefix) {
		tag = Digest("real", tag)[:tagChars]
	}
	return saleIDWithTag(tag, seed)
}

// NewTestSaleID is NewSaleID for a test sale.
func NewTestSaleID(group, seed string) SaleID {
	tag := tagOfGroup(group, seed)
	if !strings.HasPrefix(tag, testTagPrefix) {
		tag = (testTagPrefix + Digest("test", tag))[:tagChars]
	}
	return saleIDWithTag(tag, seed)
}

func tagOfGroup(group, seed string) string {
	if group == "" {
		return Digest("alone", seed)[:tagChars]
	}
	first, err := ParseSaleID(group)
	if err == nil {
		return first.GroupTag()
	}
	return Digest("group", strings.ToLower(group))[:tagChars]
}

func saleIDWithTag(tag, seed string) SaleID {
	body := tag + Digest("sale", seed)[:saleHashChars]
	return SaleID(body + Digest(body)[:saleSumChars])
}

// ParseSaleID returns ErrNoSale for a mistyped or made-up id, without asking any store.
func ParseSaleID(text string) (SaleID, error) {
	id := CleanKeyword(text)
	const bodyChars = saleIDChars - saleSumChars
	if len(id) != saleIDChars || !inAlphabet(id) || Digest(id[:bodyChars])[:saleSumChars] != id[bodyChars:] {
		return "", ErrNoSale
	}
	return SaleID(id), nil
}

// GroupTag is the same for all real sales of a group. Its test sales have another.
func (id SaleID) GroupTag() string { return string(id[:tagChars]) }

// HasTestTag reports whether only test sales have the sale's group tag.
func (id SaleID) HasTestTag() bool { return strings.HasPrefix(string(id), testTagPrefix) }

// OrderID is the sale's id, a hash of the attempt, and a checksum that binds it to the buyer.
// It needs no secret and no store, so a retry is the same order whatever has been lost.
type OrderID string

// NewOrderID derives the id of the buyer's attempt with this idempotency key.
func NewOrderID(sale SaleID, buyer, key string) OrderID {
	body := string(sale) + "-" + Digest(string(sale), buyer, key)[:orderHashChars]
	return OrderID(body + Digest(body, buyer)[:orderSumChars])
}

// ParseOrderID returns ErrNoOrder for text that cannot be an order's id.
func ParseOrderID(text string) (OrderID, error) {
	id := CleanKeyword(text)
	sale, rest, _ := strings.Cut(id, "-")
	if _, err := ParseSaleID(sale); err != nil || len(id) != orderIDChars || !inAlphabet(rest) {
		return "", ErrNoOrder
	}
	return OrderID(id), nil
}

// Sale is the sale that the order was made in.
func (id OrderID) Sale() SaleID { return SaleID(id[:saleIDChars]) }

// BelongsTo reports whether the id was derived for this buyer.
func (id OrderID) BelongsTo(buyer string) bool {
	const bodyChars = orderIDChars - orderSumChars
	return Digest(string(id[:bodyChars]), buyer)[:orderSumChars] == string(id[bodyChars:])
}

// Lane spreads orders evenly over lanes, a power of two up to 32. A sale's ids sort by lane.
func (id OrderID) Lane(lanes int) int {
	return strings.IndexByte(alphabet, id[saleIDChars+1]) * lanes / len(alphabet)
}

// BuyerKey stands for a buyer in the keys of stores, where the buyer's own text must not appear.
type BuyerKey string

// KeyOfBuyer derives a buyer's key.
func KeyOfBuyer(buyer string) BuyerKey { return BuyerKey(Digest("buyer", buyer)) }

// KeyOrRandom returns the caller's idempotency key. A call without one is a new attempt,
// and gets a random key so that our own retries of it are still recognised.
func KeyOrRandom(key string, random *rand.Rand) string {
	if key != "" {
		return key
	}
	return strconv.FormatUint(random.Uint64(), 36) + "." + strconv.FormatUint(random.Uint64(), 36)
}

// IsDigest reports whether text has the form of Digest's results.
func IsDigest(text string) bool { return len(text) == digestChars && inAlphabet(text) }

func inAlphabet(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return (r < '0' || r > '9') && (r < 'a' || r > 'v') })
}
