package seckill

import "encoding/json"

// IdempotencyKey identifies one call that must take effect once, however often it is repeated.
type IdempotencyKey struct {
	// ID is the same for every repeat.
	ID string
	// Fingerprint tells a repeat from another request under the same key.
	Fingerprint string
}

// NewIdempotencyKey derives a key. Its scope names the caller, the operation, the target and the
// caller's Idempotency-Key header.
func NewIdempotencyKey(request any, scope ...string) (IdempotencyKey, error) {
	canonical, err := json.Marshal(request)
	if err != nil {
		// A request came from JSON, and only this can be read but not written again.
		return IdempotencyKey{}, Errorf(CodeInvalid, "a time's offset must be under 24 hours")
	}
	return IdempotencyKey{ID: Digest(scope...), Fingerprint: Digest(string(canonical))}, nil
}
