package stacktest

import (
	"testing"

	"seckill/shared/platform"
)

// World is one test's stack, with control of its functions' clock and connections.
type World struct {
	*Stack
	Clock Clock
	Links Links
	t     *testing.T
}

// StartWorld makes the test parallel, so call it once for each test.
func StartWorld(t *testing.T, options ...Option) *World {
	t.Helper()
	Parallel(t)
	w := &World{t: t}
	control := Customize(func(function string, host *platform.Host) {
		host.Now = w.Clock.Now
		w.Links.attach(function, host)
	})
	w.Stack = Start(t, append([]Option{control}, options...)...)
	return w
}
