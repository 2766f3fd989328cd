package buy

import (
	"encoding/json"
	"errors"
	"net/url"
	"strings"

	"seckill/shared/platform/httpapi"
	"seckill/shared/seckill"
)

type request struct {
	sale     seckill.SaleID
	key      string
	purchase seckill.Purchase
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
	return request{sale: sale, key: key, purchase: purchase}, err
}

func readPurchase(body string) (seckill.Purchase, error) {
	if body == "" {
		return seckill.Purchase{Quantity: 1}, nil
	}
	purchase := seckill.Purchase{Quantity: 1}
	decoder := json.NewDecoder(strings.NewReader(body))
	// A misspelt quantity must not quietly buy one unit.
	decoder.DisallowUnknownFields()
	// JavaScript sends a number that is not one as null, which sets the pointer to nil.
	sent := struct {
		*seckill.Purchase
		Quantity *int64 `json:"quantity"`
	}{&purchase, &purchase.Quantity}
	err := decoder.Decode(&sent)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case sent.Quantity != &purchase.Quantity, isMistyped && mistyped.Field == "quantity":
		return purchase, seckill.Errorf(seckill.CodeInvalid, "quantity must be a whole number from 1 to %d", seckill.MaxQuantity)
	case isMistyped && mistyped.Field != "":
		return purchase, seckill.Errorf(seckill.CodeInvalid, "metadata must be an object whose values are strings")
	case isMistyped:
		return purchase, seckill.Errorf(seckill.CodeInvalid, "the body must be a JSON object")
	case err != nil:
		return purchase, seckill.Errorf(seckill.CodeInvalid, "the body must be JSON with only quantity and metadata: %.200s", strings.TrimPrefix(err.Error(), "json: "))
	case decoder.InputOffset() < int64(len(body)):
		return purchase, seckill.Errorf(seckill.CodeInvalid, "the body has more text after its JSON object")
	}
	return purchase, purchase.Check()
}
