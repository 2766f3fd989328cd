package rehearsal

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/apiclient"
)

func TestRetry(t *testing.T) {
	busy := &apiclient.Problem{Status: 429, RetryAfter: 4 * time.Second}
	soldOut := &apiclient.Problem{Status: 409}
	for name, test := range map[string]struct {
		replies []error
		want    error
		waits   time.Duration
	}{
		"a refusal is final":     {[]error{soldOut}, soldOut, 0},
		"Retry-After is obeyed":  {[]error{busy, busy, nil}, nil, 8 * time.Second},
		"a lost reply is resent": {[]error{apiclient.ErrNoAnswer, nil}, nil, firstPause},
		"patience runs out":      {[]error{busy, busy, busy}, busy, 8 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				began, calls := time.Now(), 0
				_, err := retry(t.Context(), 10*time.Second, func() (int, error) {
					calls++
					return 0, test.replies[calls-1]
				})
				require.ErrorIs(t, err, test.want)
				assert.Len(t, test.replies, calls)
				assert.WithinRange(t, time.Now(), began.Add(test.waits), began.Add(test.waits+time.Second))
			})
		})
	}
}
