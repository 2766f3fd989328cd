package cache

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/seckill"
)

const (
	// MaxAge bounds how long an edit that Redis was not told of stays unseen.
	MaxAge = 1600 * time.Millisecond
	// finalAge is how long a Final value is kept.
	finalAge = 10 * time.Minute
	// An entry from further in the future than this was written by a wrong clock.
	maxSkew = time.Minute
	// Readers who arrived before an entry expired may still be waiting for it.
	keepExpired = maxWait + 2*time.Second
	schema      = 1
)

// entry is the result of one load. The zero value is no entry.
type entry[T any] struct {
	Schema int `json:"schemaVersion"`
	// Version and ReadAt are the scope's version and the time just before the load. So an entry
	// that is stored late never passes for newer than it is.
	Version   int64     `json:"version"`
	ReadAt    time.Time `json:"readAt"`
	RefreshAt time.Time `json:"refreshAt"`
	ExpiresAt time.Time `json:"expiresAt"`
	Value     T         `json:"value"`
	// NotFound is the detail of the refusal, if that is what the load gave.
	NotFound string `json:"notFound,omitempty"`
}

func (e entry[T]) usable(version int64, at time.Time) bool {
	return e.Schema == schema && e.Version >= version && at.Before(e.ExpiresAt) && e.ReadAt.Sub(at) < maxSkew
}

func (e entry[T]) result() (T, error) {
	if e.NotFound != "" {
		return e.Value, seckill.Errorf(seckill.CodeNotFound, "%s", e.NotFound)
	}
	return e.Value, nil
}

// lookUp returns a key's entry and its scope's version.
func lookUp[T any](ctx context.Context, c *Cache, key Key) (cached entry[T], version int64, err error) {
	var found []any
	err = c.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		found, err = client.MGet(ctx, c.versionKey(key.Scope), c.entryKey(key)).Result()
		return err
	})
	if err != nil {
		return cached, 0, err
	}
	if text, ok := found[1].(string); ok && json.Unmarshal([]byte(text), &cached) != nil {
		cached = entry[T]{} // An entry that cannot be decoded counts as none.
	}
	if text, ok := found[0].(string); ok {
		version, err = strconv.ParseInt(text, 10, 64)
	}
	return cached, version, err
}

// fill loads an entry and tries to store it in Redis.
func fill[T any](ctx context.Context, c *Cache, key Key, version int64, load func() (T, error)) (entry[T], error) {
	loaded := entry[T]{Schema: schema, Version: version, ReadAt: c.now()}
	value, err := load()
	refusal, refused := errors.AsType[*seckill.Error](err)
	switch {
	case err == nil:
		loaded.Value = value
	case refused && refusal.Code == seckill.CodeNotFound:
		// Not the error's whole text, which may have been wrapped with words meant for the log.
		loaded.NotFound = refusal.Detail
	default:
		return loaded, err
	}
	age := MaxAge
	if final, ok := any(loaded.Value).(Final); ok && final.Final() {
		age = finalAge
	}
	// One reader refreshes at 70 to 90% of the age, while the rest are served the old entry.
	// The jitter keeps entries that were loaded together from falling due together.
	loaded.RefreshAt = loaded.ReadAt.Add(age*7/10 + time.Duration(c.random.Int64N(int64(age/5))))
	loaded.ExpiresAt = loaded.ReadAt.Add(age)
	text, err := json.Marshal(loaded)
	if err != nil {
		return loaded, err
	}
	// If this fails, the lease runs out and another reader loads.
	_ = c.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		return client.Set(ctx, c.entryKey(key), text, age+keepExpired).Err()
	})
	return loaded, nil
}
