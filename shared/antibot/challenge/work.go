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

// poseWork gives ALTCHA no key: its signature is there for its solvers, and the id does that job.
func poseWork(random *rand.Rand) (Challenge, string, error) {
	number := 1 + random.Int64N(maxWorkNumber)
	posed, err := altcha.CreateChallenge(altcha.ChallengeOptions{
		MaxNumber: maxWorkNumber, Number: &number, Salt: hex.EncodeToString(randomBytes(random, saltBytes)),
	})
	return Challenge{
		Algorithm: posed.Algorithm, Challenge: posed.Challenge, Salt: posed.Salt, MaxNumber: posed.MaxNumber, Signature: posed.Signature,
	}, strconv.FormatInt(number, 10), err
}

// acceptsWork takes the number, or the payload in which ALTCHA's widget wraps it.
func acceptsWork(typed, answer string) bool {
	var payload altcha.Payload
	if text, err := base64.StdEncoding.DecodeString(typed); err == nil && json.Unmarshal(text, &payload) == nil {
		typed = strconv.FormatInt(payload.Number, 10)
	}
	return within(0)(typed, answer)
}

func atAverageWork(took time.Duration, answer string) time.Duration {
	tries, _ := strconv.ParseInt(answer, 10, 64)
	return took * (maxWorkNumber / 2) / time.Duration(tries)
}
