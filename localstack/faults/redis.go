package faults

import (
	"context"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
)

// The databases of the one miniredis.
const live, snapshot = 0, 1

// cache is the one real connection to Redis, which runs the commands of every instance.
type cache struct {
	client *redis.Client
	// at is the time that Redis believes it is.
	at time.Time
	// signedIn has the instances whose connections are open.
	signedIn map[*Instance]bool
	// signIns counts the handshakes that were tried in the second that starts at signInsSince.
	signIns      int
	signInsSince time.Time
}

// serverError is an error that Redis answers with.
type serverError string

func (e serverError) Error() string { return string(e) }

// RedisError implements redis.Error.
func (serverError) RedisError() {}

const errSignInThrottled serverError = "ERR Exceeded limit of IAM Authentication requests"

// signIn opens an instance's connection, unless Profile.SignInsPerSecond others have tried in this second.
func (w *World) signIn(i *Instance) error {
	c, limit := w.cache, w.Profile.SignInsPerSecond
	if c.signedIn[i] {
		return nil
	}
	if time.Since(c.signInsSince) >= time.Second {
		c.signIns, c.signInsSince = 0, time.Now()
	}
	c.signIns++
	if limit > 0 && c.signIns > limit {
		w.inject(i.Name, "throttled sign-in")
		return errSignInThrottled
	}
	c.signedIn[i] = true
	return nil
}

func newCache(w *World) *cache {
	client := redis.NewClient(&redis.Options{Addr: w.Redis.Addr(), Protocol: 2, DisableIdentity: true, ReadTimeout: -1, MaxRetries: -1})
	w.t.Cleanup(func() { _ = client.Close() })
	return &cache{client: client, signedIn: map[*Instance]bool{}}
}

func (w *World) runCommands(commands []redis.Cmder) (first error) {
	now := time.Now()
	w.Redis.SetTime(now)
	w.Redis.FastForward(now.Sub(w.cache.at))
	w.cache.at = now
	w.outside(func() {
		for _, command := range commands {
			command.SetErr(nil)
			if err := w.cache.client.Process(background, command); first == nil {
				first = err
			}
		}
	})
	for _, watch := range w.OnRedis {
		watch()
	}
	return first
}

// redisHook takes the place of an instance's connection.
type redisHook struct{ instance *Instance }

func (redisHook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (h redisHook) ProcessHook(redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error { return h.process(ctx, []redis.Cmder{command}) }
}

func (h redisHook) ProcessPipelineHook(redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return h.process
}

func (h redisHook) process(ctx context.Context, commands []redis.Cmder) error {
	if len(commands) == 0 {
		return nil
	}
	i, w := h.instance, h.instance.world
	send := func() error {
		return i.Call(ctx, Redis, describe(commands[0]), func() error {
			if err := w.signIn(i); err != nil {
				return err
			}
			return w.runCommands(commands)
		})
	}
	err := send()
	if err == nil && w.strikes(w.Profile.ResentScript, i.Name, "resent script") {
		err = send()
	}
	return err
}

// describe names a script by the start of its hash, and gives its first two arguments.
func describe(command redis.Cmder) string {
	if args := command.Args(); command.Name() == "evalsha" {
		keys, _ := args[2].(int)
		rest := args[3+keys:]
		return fmt.Sprintf("evalsha %.6s %.60v", args[1], rest[:min(2, len(rest))])
	}
	return command.Name()
}

// SnapshotRedis keeps what Redis has now, for RollBackRedis.
func (w *World) SnapshotRedis() { w.copyRedis(live, snapshot) }

// RollBackRedis loses every write since the snapshot and ends every connection, as a failover can.
func (w *World) RollBackRedis() {
	w.copyRedis(snapshot, live)
	clear(w.cache.signedIn)
	w.lost("Redis rolled back")
}

// FlushRedis loses everything.
func (w *World) FlushRedis() {
	w.Redis.DB(live).FlushDB()
	w.lost("Redis flushed")
}

// EvictFromRedis loses each key by a chance.
func (w *World) EvictFromRedis(chance float64) {
	for _, key := range w.Redis.Keys() {
		if w.Rand.Float64() < chance {
			w.Redis.Del(key)
		}
	}
	w.lost("Redis evicted keys")
}

func (w *World) copyRedis(from, to int) {
	w.Redis.DB(to).FlushDB()
	for _, key := range w.Redis.DB(from).Keys() {
		must(0, w.Redis.Copy(from, key, to, key))
	}
}

func (w *World) lost(fault string) {
	w.inject("world", fault)
	for _, watch := range w.OnRedisLoss {
		watch()
	}
}
