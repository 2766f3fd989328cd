package cache

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/seckill"
)

const (
	// MaxAge bounds how long an edit that Redis was not told of stays unseen.
	MaxAge   = 1600 * time.Millisecond
	finalAge = 10 * time.Minute
	// An entry from further in the future than this was written by a wrong clock.
	maxSkew = time.Minute
	// Readers who arrived before an entry expired may still be waiting for it.
	keepExpired = patience + 2*time.Second
	schema      = 1
)

// entry is the result of one load. The zero value is no entry.
type entry[T any] struct {
	Schema int `json:"schemaVersion"`
	// Version is the scope's, and ReadAt the time, from before the load. However late the entry
	// is stored, it claims to be no newer than that.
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

// look returns a key's entry and its scope's version.
func look[T any](ctx context.Context, c *Cache, key Key) (held entry[T], version int64, err error) {
	var found []any
	err = c.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		found, err = client.MGet(ctx, c.versionKey(key.Scope), c.entryKey(key)).Result()
		return err
	})
	if err != nil {
		return held, 0, err
	}
	if text, ok := found[1].(string); ok && json.Unmarshal([]byte(text), &held) != nil {
		held = entry[T]{}
	}
	if text, ok := found[0].(string); ok {
		version, err = strconv.ParseInt(text, 10, 64)
	}
	return held, version, err
}

// fill loads an entry and offers it to Redis.
func fill[T any](ctx context.Context, c *Cache, key Key, version int64, load func() (T, error)) (entry[T], error) {
	loaded := entry[T]{Schema: schema, Version: version, ReadAt: c.now()}
	value, err := load()
	switch {
	case err == nil:
		loaded.Value = value
	case seckill.CodeOf(err) == seckill.CodeNotFound:
		loaded.NotFound = err.Error()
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
