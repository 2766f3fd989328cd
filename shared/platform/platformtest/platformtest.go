// Package platformtest gives a package's own tests a host, without a stack around it.
package platformtest

import (
	"log/slog"

	"github.com/aws/aws-sdk-go-v2/aws"

	"seckill/shared/platform"
)

// Host returns a host with these variables and a stack's name. It logs nothing, and has no AWS
// configuration until the test gives it one.
func Host(variables map[string]string) *platform.Host {
	env := platform.NewEnv(func(name string) string {
		value, set := variables[name]
		if !set && name == "SECKILL_STACK" {
			return "test"
		}
		return value
	})
	return platform.NewHost(env, aws.Config{}, slog.New(slog.DiscardHandler))
}
