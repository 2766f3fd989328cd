package shop

import (
	"fmt"
	"strconv"

	"seckill/shared/platform"
)

const (
	defaultPollSeconds = 2
	// The template's PollSeconds has the same bound.
	maxPollSeconds = 30
)

// readPollSeconds returns how often pages are told to read a live sale.
func readPollSeconds(env *platform.Env) int {
	const variable = "SECKILL_POLL_SECONDS"
	if env.Optional(variable) == "" {
		return defaultPollSeconds
	}
	return platform.Parse(env, variable, func(text string) (int, error) {
		seconds, err := strconv.Atoi(text)
		if err != nil || seconds < 1 || seconds > maxPollSeconds {
			return 0, fmt.Errorf("must be a whole number from 1 to %d", maxPollSeconds)
		}
		return seconds, nil
	})
}
