package token_test

import (
	"testing"
	"time"

	"seckill/shared/platform/token"
)

func BenchmarkVerify(b *testing.B) {
	key, minted := mint(b, token.Buyer)
	header, now := "Bearer "+minted, expiry.Add(-time.Hour)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := key.Verify(header, now); err != nil {
			b.Fatal(err)
		}
	}
}
