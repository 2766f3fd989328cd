package seckill

import (
	"cmp"
	"strings"
	"time"
)

// The values of a sale's challenge.
const (
	ChallengeNone   = "none"
	ChallengeWork   = "work"
	ChallengeImage  = "image"
	ChallengeMath   = "math"
	ChallengeSlider = "slider"
)

// The values of a sale's admission.
const (
	AdmissionRace  = "race"
	AdmissionQueue = "queue"
)

const (
	defaultPassLead    = 30 * time.Minute
	defaultTurnSeconds = 60
	maxTurnSeconds     = 24 * 60 * 60
)

// Challenged reports whether a pass must be earned.
func (o Offer) Challenged() bool { return o.Challenge != ChallengeNone }

// HasLine reports whether buyers are called in turns.
func (o Offer) HasLine() bool { return o.Admission == AdmissionQueue }

// withAdmission sets the options that say who may buy. Times that were at their defaults move with the start.
func (s Sale) withAdmission(options SaleOptions, oldStart, now time.Time) Sale {
	// A new sale has none of these settings yet.
	unset := s.TurnSeconds == 0
	if unset {
		s.TurnSeconds = defaultTurnSeconds
	}
	if unset || s.PassesFrom.Equal(oldStart.Add(-defaultPassLead)) {
		s.PassesFrom = s.StartsAt.Add(-defaultPassLead)
	}
	drawn := s.HasLine() && !now.Before(s.EntriesCloseAt)
	if unset || (s.EntriesCloseAt.Equal(oldStart) && !drawn) {
		s.EntriesCloseAt = s.StartsAt
	}
	set(&s.Challenge, options.Challenge)
	set(&s.Admission, options.Admission)
	set(&s.PassesFrom, options.PassesFrom)
	set(&s.EntriesCloseAt, options.EntriesCloseAt)
	set(&s.TurnSeconds, options.TurnSeconds)
	set(&s.AutoBlock, options.AutoBlock)
	s.Challenge = strings.ToLower(strings.TrimSpace(s.Challenge))
	s.Admission = strings.ToLower(strings.TrimSpace(s.Admission))
	s.PassesFrom = Instant(s.PassesFrom)
	s.EntriesCloseAt = Instant(s.EntriesCloseAt)
	return s
}

func (s Sale) checkAdmission() error {
	return cmp.Or(
		checkOneOf("challenge", s.Challenge, ChallengeNone, ChallengeWork, ChallengeImage, ChallengeMath, ChallengeSlider),
		checkOneOf("admission", s.Admission, AdmissionRace, AdmissionQueue),
		checkRange("turnSeconds", s.TurnSeconds, 1, maxTurnSeconds),
		// These are stored even in a sale that does not use them. The lead is added back to passesFrom,
		// because its default for a sale that starts early in 1970 lies in 1969.
		CheckYear("entriesCloseAt", s.EntriesCloseAt), CheckYear("passesFrom", s.PassesFrom.Add(defaultPassLead)))
}
