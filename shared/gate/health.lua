-- Uses each command that take.lua needs, on keys of its own, and returns the name of the clock.
-- It starts with a write that needs memory: a server that is full refuses a script only at its first write.
local lifetimeMs = 10000
redis.call('SET', KEYS[4], 1, 'PX', lifetimeMs)
redis.call('MGET', KEYS[4])
readTombstone()
local now, clockName = clock()
redis.call('HSET', state, COUNTS, cjson.encode({ checkedAt = digits(now) }))
redis.call('HMGET', state, COUNTS)
cjson.decode(redis.call('HGET', state, COUNTS))
redis.call('DEL', state)
return clockName
