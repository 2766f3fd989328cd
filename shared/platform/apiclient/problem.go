package apiclient

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

// Problem is a reply other than 2xx. Code is empty if a proxy or another server sent it.
type Problem struct { //nolint:errname // RFC 9457 calls it that.
	Status     int           `json:"-"`
	Code       seckill.Code  `json:"code"`
	Detail     string        `json:"detail"`
	RetryAfter time.Duration `json:"-"`
}

func (p *Problem) Error() string {
	if p.Detail == "" {
		return p.Kind()
	}
	return fmt.Sprintf("%s (%s)", p.Detail, p.Kind())
}

// Kind is the status with the code, such as "409 sold_out".
func (p *Problem) Kind() string {
	if p.Code == "" {
		return fmt.Sprintf("%d %s", p.Status, http.StatusText(p.Status))
	}
	return fmt.Sprintf("%d %s", p.Status, p.Code)
}

// ProblemOf returns the reply that err stands for, or a zero Problem if it stands for none.
func ProblemOf(err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	return &Problem{}
}

// Transient reports whether the same call may succeed later. After Seckill's own 500 it will not,
// though the call may have taken effect.
func Transient(err error) bool {
	if ProblemOf(err).Code == seckill.CodeInternal {
		return false
	}
	status := ProblemOf(err).Status
	return errors.Is(err, ErrNoAnswer) || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
}

func readProblem(response *http.Response, body []byte) *Problem {
	problem := &Problem{Status: response.StatusCode}
	_ = json.Unmarshal(body, problem) // A proxy's error page leaves only the status.
	seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 32)
	if err == nil {
		problem.RetryAfter = time.Duration(seconds) * time.Second
	}
	location := response.Header.Get("Location")
	if location != "" {
		problem.Detail = "the server redirects to " + location
	}
	return problem
}

// BlameSecret adds the likely cause to a 401 for a token of our own making.
func BlameSecret(role token.Role, err error) error {
	if ProblemOf(err).Code == seckill.CodeUnauthorized {
		return fmt.Errorf("set %s to the secret that the server uses: %w", role.SecretVariable, err)
	}
	return err
}
