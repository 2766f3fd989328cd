package blocklist

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"seckill/shared/platform/redisconn"
)

// Missing is the version of a copy that Redis does not have. The version before the first block is 0.
const Missing = -1

// maxAppended bounds the changes that a new instance has to read on top of the whole list.
const maxAppended = 1000

// The copy is one hash:
//
//	set        the whole list, as it was last written
//	change:V   "U JSON": a later change, which led from version U to V
//	version    the version after the last of those
//	appended   how many blocks the changes hold
//
// Versions are compared as numbers and passed on as text, because Lua would round a number when printing it.
var (
	// readScript walks back through the changes until it reaches the reader's version, or else the whole list.
	// It returns the version, the whole list or '', and the changes, newest first.
	readScript = redis.NewScript(`
		local version = redis.call('HGET', KEYS[1], 'version') or '-1'
		local reply = { version, '' }
		if tonumber(version) <= tonumber(ARGV[1]) then return reply end
		while version ~= ARGV[1] do
			local change = redis.call('HGET', KEYS[1], 'change:' .. version)
			if not change then
				reply[2] = redis.call('HGET', KEYS[1], 'set')
				break
			end
			local space = string.find(change, ' ', 1, true)
			version = string.sub(change, 1, space - 1)
			reply[#reply + 1] = string.sub(change, space + 1)
		end
		return reply`)
	// appendScript adds a change, if it follows the copy's version and there is room. It returns 1 if it did.
	appendScript = redis.NewScript(`
		local from, to, change, size, most = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), tonumber(ARGV[5])
		local appended = tonumber(redis.call('HGET', KEYS[1], 'appended') or 0) + size
		if redis.call('HGET', KEYS[1], 'version') ~= from or appended > most then return 0 end
		redis.call('HSET', KEYS[1], 'version', to, 'change:' .. to, from .. ' ' .. change, 'appended', appended)
		return 1`)
	// writeScript replaces the whole copy with a newer one.
	writeScript = redis.NewScript(`
		if tonumber(ARGV[1]) > tonumber(redis.call('HGET', KEYS[1], 'version') or -1) then
			redis.call('DEL', KEYS[1])
			redis.call('HSET', KEYS[1], 'version', ARGV[1], 'set', ARGV[2])
		end
		return 0`)
)

// Copy is the stored blocks as Redis holds them.
type Copy struct{ conn *redisconn.Conn }

// NewCopy returns the copy on this connection.
func NewCopy(conn *redisconn.Conn) Copy { return Copy{conn: conn} }

// Version returns the copy's version.
func (c Copy) Version(ctx context.Context) (int64, error) {
	version, _, err := c.Read(ctx, math.MaxInt64, Set{})
	return version, err
}

// Read returns the copy's version and, if that is above known, its blocks. cached is the blocks at
// the known version: where it can, Read fetches only the changes since, and applies them to cached.
func (c Copy) Read(ctx context.Context, known int64, cached Set) (int64, Set, error) {
	var reply []string
	err := c.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		reply, err = readScript.Run(ctx, client, c.keys(), known).StringSlice()
		return err
	})
	if err != nil {
		return 0, cached, fmt.Errorf("read the copy of the blocks: %w", err)
	}
	version, err := strconv.ParseInt(reply[0], 10, 64)
	if err != nil {
		return 0, cached, fmt.Errorf("parse the version of the blocks: %w", err)
	}
	whole, changes := reply[1], reply[2:]
	if whole != "" {
		// Start from nothing, and treat the whole list as the oldest change.
		cached = Set{}
		changes = append(changes, whole)
	}
	for _, text := range slices.Backward(changes) {
		var change Set
		if err := json.Unmarshal([]byte(text), &change); err != nil {
			return 0, cached, fmt.Errorf("parse the blocks at version %d: %w", version, err)
		}
		cached.apply(change)
	}
	return version, cached, nil
}

// Append adds the change that led from one version to a higher one. It returns false, and the
// caller should Write, if the copy is at another version or holds too many changes.
func (c Copy) Append(ctx context.Context, from, to int64, change Set) (appended bool, err error) {
	text, err := json.Marshal(change)
	if err != nil {
		return false, err
	}
	err = c.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		appended, err = appendScript.Run(ctx, client, c.keys(), from, to, text, change.size(), maxAppended).Bool()
		return err
	})
	return appended, err
}

// Write replaces the copy, unless it already has this version or a higher one.
func (c Copy) Write(ctx context.Context, version int64, set Set) error {
	text, err := json.Marshal(set)
	if err != nil {
		return err
	}
	return c.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		return writeScript.Run(ctx, client, c.keys(), version, text).Err()
	})
}

func (c Copy) keys() []string { return []string{c.conn.Key("blocks", "v1")} }
