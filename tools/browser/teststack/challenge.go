package main

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"

	"seckill/shared/seckill"
)

// challengeAnswer stands in for a person's eyes. A challenge's id holds its answer, encrypted with
// a key that comes from the buyers' secret.
func challengeAnswer(secret, sale, buyer, id string) (string, error) {
	key, err := hkdf.Key(sha256.New, []byte(secret), nil, "seckill challenge 1", 32)
	if err != nil {
		return "", fmt.Errorf("derive the challenges' key: %w", err)
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return "", fmt.Errorf("make the cipher: %w", err)
	}
	gcm, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return "", fmt.Errorf("make the cipher: %w", err)
	}
	sealed, err := base64.RawURLEncoding.DecodeString(id)
	if err != nil {
		return "", fmt.Errorf("decode challenge %s: %w", id, err)
	}
	record, err := gcm.Open(nil, nil, sealed, []byte(seckill.Digest(sale, buyer)))
	if err != nil {
		return "", fmt.Errorf("decrypt challenge %s: %w", id, err)
	}
	return strings.Fields(string(record))[1], nil
}
