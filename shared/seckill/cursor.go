package seckill

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
)

// EncodeCursor turns the state of unfinished work, made of strings and numbers, into text for the
// caller to send back.
func EncodeCursor(state any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // Escapes could take a cursor past its greatest length.
	_ = encoder.Encode(state)    //nolint:errchkjson // Strings and numbers.
	return base64.RawURLEncoding.EncodeToString(text.Bytes())
}

// DecodeCursor gives the zero value for no cursor. A cursor is not signed, so the state may be made up.
func DecodeCursor[T any](cursor string) (state T, err error) {
	if cursor == "" {
		return state, nil
	}
	text, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || json.Unmarshal(text, &state) != nil {
		return state, ErrBadCursor
	}
	return state, nil
}
