package buy

import (
	"encoding/json"
	"errors"
	"net/url"
	"strconv"
	"strings"

	"seckill/shared/platform/httpapi"
	"seckill/shared/seckill"
)

type request struct {
	sale           seckill.SaleID
	idempotencyKey string
	purchase       seckill.Purchase
}

func readRequest(event *httpapi.Request) (request, error) {
	// A pasted id may have invisible characters, which arrive percent-encoded. An id that cannot be decoded is "".
	id, _ := url.PathUnescape(event.PathParameters["id"])
	sale, err := seckill.ParseSaleID(id)
	if err != nil {
		return request{}, err
	}
	key := httpapi.Header(event, "Idempotency-Key")
	if len(key) > seckill.MaxKeyBytes {
		return request{}, seckill.Errorf(seckill.CodeInvalid, "Idempotency-Key has %d bytes; the limit is %d", len(key), seckill.MaxKeyBytes)
	}
	body, err := httpapi.Body(event)
	if err != nil {
		return request{}, err
	}
	purchase, err := readPurchase(strings.TrimSpace(body))
	return request{sale: sale, idempotencyKey: key, purchase: purchase}, err
}

var errQuantity = seckill.Errorf(seckill.CodeInvalid, "quantity must be a whole number from 1 to %d", seckill.MaxQuantity)

// strictQuantity is a whole number that refuses null, which encoding/json would skip. JavaScript
// sends NaN as null, and that must not quietly buy one unit.
type strictQuantity int64

func (q *strictQuantity) UnmarshalJSON(data []byte) error {
	number, err := strconv.ParseInt(string(data), 10, 64)
	if err != nil {
		return errQuantity
	}
	*q = strictQuantity(number)
	return nil
}

func readPurchase(body string) (seckill.Purchase, error) {
	if body == "" {
		return seckill.Purchase{Quantity: 1}, nil
	}
	sent := struct {
		Quantity strictQuantity    `json:"quantity"`
		Metadata map[string]string `json:"metadata"`
	}{Quantity: 1}
	decoder := json.NewDecoder(strings.NewReader(body))
	// A misspelt quantity must not quietly buy one unit.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&sent); err != nil {
		return seckill.Purchase{}, explainBadBody(err)
	}
	if decoder.InputOffset() < int64(len(body)) {
		return seckill.Purchase{}, seckill.Errorf(seckill.CodeInvalid, "the body has more text after its JSON object")
	}
	purchase := seckill.Purchase{Quantity: int64(sent.Quantity), Metadata: sent.Metadata}
	return purchase, purchase.Check()
}

// explainBadBody turns an error of encoding/json into a refusal that names no Go type.
func explainBadBody(err error) error {
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case errors.Is(err, errQuantity):
		return errQuantity
	case isMistyped && mistyped.Field != "":
		return seckill.Errorf(seckill.CodeInvalid, "metadata must be an object whose values are strings")
	case isMistyped:
		return seckill.Errorf(seckill.CodeInvalid, "the body must be a JSON object")
	default:
		return seckill.Errorf(seckill.CodeInvalid, "the body must be JSON with only quantity and metadata: %.200s", strings.TrimPrefix(err.Error(), "json: "))
	}
}
