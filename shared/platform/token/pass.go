package token

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"

	"seckill/shared/seckill"
)

const maxPassBytes = 256

var (
	errForeignPass = seckill.Errorf(seckill.CodePassRequired, "the pass has been altered, or is for another buyer or another group of sales")
	errExpiredPass = seckill.Errorf(seckill.CodePassRequired, "the pass has expired; ask for a new one, which keeps your place")
)

// SignPass returns the value of the header Sale-Pass. The buyer and the group are signed with it
// but are not in it: the request that brings it names them.
func (k *Key) SignPass(pass seckill.Pass, sale seckill.SaleID, buyer string) string {
	body := fmt.Sprintf("%d.%t.%s.", pass.ExpiresAt.UnixMilli(), pass.Solved, pass.Ticket)
	return body + k.passSignature(body, sale, buyer)
}

// VerifyPass reads a pass without any call. Every error has the code pass_required.
func (k *Key) VerifyPass(text string, sale seckill.SaleID, buyer string, now time.Time) (seckill.Pass, error) {
	text = strings.TrimSpace(text)
	end := strings.LastIndexByte(text, '.') + 1
	body, signature := text[:end], text[end:]
	if len(text) > maxPassBytes || !hmac.Equal([]byte(signature), []byte(k.passSignature(body, sale, buyer))) {
		return seckill.Pass{}, errForeignPass
	}
	parts := strings.Split(text, ".")
	expires, _ := strconv.ParseInt(parts[0], 10, 64) // The signature shows that SignPass wrote it.
	if now.UnixMilli() >= expires {
		return seckill.Pass{}, errExpiredPass
	}
	return seckill.Pass{ExpiresAt: time.UnixMilli(expires).UTC(), Solved: parts[1] == "true", Ticket: seckill.Ticket(parts[2])}, nil
}

// passSignature uses the same secret as tokens do. The signed text has a space, which that of a JWT
// cannot have, so a pass's signature is never valid for a token, nor the other way round.
func (k *Key) passSignature(body string, sale seckill.SaleID, buyer string) string {
	mac := hmac.New(sha256.New, k.secret)
	mac.Write([]byte("pass " + seckill.Digest(body, sale.GroupTag(), buyer)))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
