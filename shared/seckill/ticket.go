package seckill

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"strconv"
	"time"
)

// Ticket orders a buyer in a line. It has 32 hex digits, and tickets are called in text order.
// The empty ticket comes before them all. There are two kinds:
//
//	drawn: "0", then an HMAC of the buyer's id with the line's seed
//	late:  "1", then the microsecond of joining, then the end of that HMAC to break ties
type Ticket string

const (
	// LateTickets sorts after every drawn ticket, and before every late one.
	LateTickets Ticket = "1"

	ticketChars = 32
	// This many digits after the first hold the time in a late ticket.
	orderChars = 14
)

// DrawnTicket is the ticket of a buyer who joins before entries close.
func DrawnTicket(seed, buyer string) Ticket {
	mac := hmac.New(sha256.New, []byte(seed))
	mac.Write([]byte(buyer))
	return Ticket("0" + hex.EncodeToString(mac.Sum(nil))[:ticketChars-1])
}

// HashOfSeed is published before the draw, so that anyone can check later that the seed was not changed.
func HashOfSeed(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return hex.EncodeToString(sum[:])
}

// Entrant is a buyer who has joined a line.
type Entrant struct {
	Buyer    string    `json:"buyer"`
	Ticket   Ticket    `json:"ticket"`
	JoinedAt time.Time `json:"joinedAt"`
}

// Enter returns the entry of a buyer who joins now. A ticket needs no shared counter, so joins do
// not compete for one item.
func (l Line) Enter(buyer string, now time.Time) Entrant {
	ticket := DrawnTicket(l.Seed, buyer)
	if l.entriesClosed(now) {
		ticket = LateTickets + Ticket(fmt.Sprintf("%0*x", orderChars, now.UnixMicro())) + ticket[1+orderChars:]
	}
	return Entrant{Buyer: buyer, Ticket: ticket, JoinedAt: Instant(now)}
}

// Lane spreads tickets evenly over lanes, whatever their order.
func (t Ticket) Lane(lanes int) int { return int(crc32.ChecksumIEEE([]byte(t))) % lanes }

// ShareOfDraw is how far through the draw the ticket is, from 0 to 1. Drawn tickets are spread evenly over that range.
func (t Ticket) ShareOfDraw() float64 {
	if t >= LateTickets {
		return 1
	}
	if t == "" {
		return 0
	}
	value, _ := strconv.ParseUint(string(t[1:1+orderChars]), 16, 64) // Only Enter makes tickets.
	return float64(value) / (1 << (4 * orderChars))
}
