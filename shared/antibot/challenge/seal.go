package challenge

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"time"

	"seckill/shared/seckill"
)

// Every record is padded to one length, or an id's length would hint at its answer.
const recordBytes = 32

// record is what an id holds.
type record struct {
	Kind, Answer string
	IssuedAt     time.Time
}

// sealer encrypts a record into an id with AES-GCM. The id opens only for the same buyer and sale.
type sealer struct{ cipher cipher.AEAD }

func newSealer(secret string) (sealer, error) {
	key, err := hkdf.Key(sha256.New, []byte(secret), nil, "seckill challenge 1", 32)
	if err != nil {
		return sealer{}, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return sealer{}, err
	}
	gcm, err := cipher.NewGCM(block)
	return sealer{cipher: gcm}, err
}

func (s sealer) seal(r record, sale seckill.SaleID, buyer string, random *rand.Rand) string {
	nonce := randomBytes(random, s.cipher.NonceSize())
	plain := fmt.Appendf(nil, "%-*s", recordBytes, fmt.Sprintln(r.Kind, r.Answer, r.IssuedAt.UnixMilli()))
	return base64.RawURLEncoding.EncodeToString(s.cipher.Seal(nonce, nonce, plain, owner(sale, buyer)))
}

// open decrypts an id. The serial identifies the challenge; the id itself cannot, because base64
// has several spellings for the same bytes.
func (s sealer) open(id string, sale seckill.SaleID, buyer string) (r record, serial string, ok bool) {
	sealed, err := base64.RawURLEncoding.DecodeString(id)
	if err != nil || len(sealed) < s.cipher.NonceSize() {
		return r, "", false
	}
	nonce, rest := sealed[:s.cipher.NonceSize()], sealed[s.cipher.NonceSize():]
	plain, err := s.cipher.Open(nil, nonce, rest, owner(sale, buyer))
	if err != nil {
		return r, "", false
	}
	var issuedMs int64
	_, err = fmt.Sscan(string(plain), &r.Kind, &r.Answer, &issuedMs)
	r.IssuedAt = time.UnixMilli(issuedMs)
	return r, hex.EncodeToString(nonce), err == nil
}

func owner(sale seckill.SaleID, buyer string) []byte {
	return []byte(seckill.Digest(string(sale), buyer))
}

func randomBytes(random *rand.Rand, count int) []byte {
	bytes := make([]byte, count)
	for i := range bytes {
		bytes[i] = byte(random.Uint32())
	}
	return bytes
}
