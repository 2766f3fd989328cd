package platform

import (
	"errors"
	"fmt"
	"strings"
)

// Env is a function's environment variables. It collects the faults that constructors find in
// them, so that a function that cannot start names them all at once.
type Env struct {
	lookup func(name string) string
	faults []error
}

// NewEnv reads variables with lookup, such as os.Getenv.
func NewEnv(lookup func(name string) string) *Env {
	return &Env{lookup: lookup}
}

// Optional returns a variable that may be unset. Empty is the same as unset.
func (e *Env) Optional(name string) string {
	return e.lookup(name)
}

// Required returns a variable, and notes a fault if it is unset.
func (e *Env) Required(name string) string {
	return Parse(e, name, func(value string) (string, error) { return value, nil })
}

// Currency returns the deployment's currency as it is stored.
func (e *Env) Currency() string {
	return strings.ToUpper(strings.TrimSpace(e.Required("SECKILL_CURRENCY")))
}

// HasStripe tells a function that never calls Stripe, and so has no key, whether it is set up.
func (e *Env) HasStripe() bool { return e.Optional("SECKILL_HAS_STRIPE") != "" }

// Parse returns a required variable as parse reads it, and notes a fault if it cannot.
func Parse[T any](e *Env, name string, parse func(string) (T, error)) T {
	var parsed T
	err := errors.New("not set")
	value := e.lookup(name)
	if value != "" {
		parsed, err = parse(value)
	}
	if err != nil {
		e.faults = append(e.faults, fmt.Errorf("%s: %w", name, err))
	}
	return parsed
}

// Err reports the faults noted so far. Nothing built from e may be used unless it is nil.
func (e *Env) Err() error {
	return errors.Join(e.faults...)
}
