package challenge

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"time"

	altcha "github.com/altcha-org/altcha-lib-go"
)

const (
	// A solver tries half of these on average.
	maxWorkNumber = 100_000
	saltBytes     = 12
)

// createWork gives ALTCHA no signing key. Its solvers expect a signature, but we never check it:
// the sealed id already proves that we issued the challenge.
func createWork(random *rand.Rand) (Challenge, string, error) {
	number := 1 + random.Int64N(maxWorkNumber)
	created, err := altcha.CreateChallenge(altcha.ChallengeOptions{
		MaxNumber: maxWorkNumber, Number: &number, Salt: hex.EncodeToString(randomBytes(random, saltBytes)),
	})
	return Challenge{
		Algorithm: created.Algorithm, Challenge: created.Challenge, Salt: created.Salt, MaxNumber: created.MaxNumber, Signature: created.Signature,
	}, strconv.FormatInt(number, 10), err
}

// acceptsWork takes the number, or the payload in which ALTCHA's widget wraps it.
func acceptsWork(typed, answer string) bool {
	var payload altcha.Payload
	text, err := base64.StdEncoding.DecodeString(typed)
	if err == nil && json.Unmarshal(text, &payload) == nil {
		typed = strconv.FormatInt(payload.Number, 10)
	}
	return within(0)(typed, answer)
}

// atAverageWork scales a solving time to the average number of tries. A solver counts up to the answer.
func atAverageWork(took time.Duration, answer string) time.Duration {
	tries, _ := strconv.ParseInt(answer, 10, 64)
	return took * (maxWorkNumber / 2) / time.Duration(tries)
}
