package simulation

import (
	"context"
	"io"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/localstack/faults"
	"seckill/shared/platform"
)

// A little less than the minute for which an instance remembers, since it counts from before its call.
const remembersTakesFor = 50 * time.Second

func init() {
	features = append(features, func(r *run) {
		r.Equip = append(r.Equip, func(instance *faults.Instance, host *platform.Host) {
			opened := host.Opened
			host.Opened = func(pool io.Closer) {
				if client, ok := pool.(redis.UniversalClient); ok {
					client.AddHook(&winWatch{run: r, instance: instance.Name, wins: map[string]seenWin{}})
				}
				opened(pool)
			}
		})
	})
}

// winWatch reads the gate's answers to one instance. No buyer can tell which instance served them,
// so only here can it be seen that a gate sold on from before a win that this instance had seen.
type winWatch struct {
	*run
	instance string
	// wins has the latest in each sale.
	wins map[string]seenWin
}

type seenWin struct {
	takes int64
	at    time.Time
}

func (*winWatch) DialHook(next redis.DialHook) redis.DialHook { return next }

func (*winWatch) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (w *winWatch) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		err := next(ctx, command)
		if script, ok := command.(*redis.Cmd); ok && err == nil {
			w.judgeReply(script)
		}
		return err
	}
}

func (w *winWatch) judgeReply(script *redis.Cmd) {
	reply, _ := script.Val().([]any)
	if len(reply) < 3 || reply[0] != "won" {
		return
	}
	// After the command's name, its script and the number of keys come the keys, and then the sale.
	keys, _ := script.Args()[2].(int)
	sale, _ := script.Args()[3+keys].(string)
	takes, _ := reply[2].(int64)
	earlier := w.wins[sale]
	w.expect(takes >= earlier.takes || time.Since(earlier.at) > remembersTakesFor,
		"G4", "%s won in sale %s at a gate that had lost %d takes that it had seen", w.instance, sale, earlier.takes-takes)
	w.wins[sale] = seenWin{takes: takes, at: time.Now()}
}
