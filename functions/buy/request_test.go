package buy

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"seckill/shared/seckill"
)

func FuzzABodyIsRefusedAsInvalidOrIsTheSamePurchaseInTheQueue(f *testing.F) {
	for _, seed := range []string{
		"", "null", "{}", "[]", `{"quantity":2}`, `{"quantity":1e3}`, `{"quantity":null} x`,
		`{"metadata":{"a":null}}`, `{"metadata":{"\ud800":"` + "\xff" + `"}}`, `{"metadata":{"a":"1"},"metadata":{"b":"2"}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		purchase, err := readPurchase(body)
		if err != nil {
			require.Equal(t, seckill.CodeInvalid, seckill.CodeOf(err))
			return
		}
		require.True(t, body == "" || json.Valid([]byte(body)))
		sent, err := json.Marshal(purchase)
		require.NoError(t, err)
		var queued seckill.Purchase
		require.NoError(t, json.Unmarshal(sent, &queued))
		require.NoError(t, queued.Check(), "place would refuse what has a hold")
		require.Equal(t, purchase.Fingerprint(), queued.Fingerprint())
	})
}

func TestAQuantityThatIsNoWholeNumberIsRefused(t *testing.T) {
	for _, quantity := range []string{
		"null", `null,"quantity":2`, `2,"quantity":null`, `"2"`, "2.0", "1e3", "true", "[2]", "{}", "9223372036854775808",
	} {
		_, err := readPurchase(`{"quantity":` + quantity + "}")
		require.ErrorIs(t, err, errQuantity, quantity)
	}
}
