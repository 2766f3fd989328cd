-- Adds a visit to a buyer's record in the hash KEYS[1]. The record's fields are those of Entrant,
-- and also:
--   window, inWindow  the current rate window, and the visits in it
--   call              the id of the last call, so that one which the client repeats counts once
local buyer, call, network, window, failed, kind = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5], ARGV[6]
local solveMs, maxEntrants, lifetimeMs = tonumber(ARGV[7]), tonumber(ARGV[8]), ARGV[9]

local stored = redis.call('HGET', KEYS[1], buyer)
if not stored and redis.call('HLEN', KEYS[1]) >= maxEntrants then
  return 0
end
local record = stored and cjson.decode(stored) or { peak = 0, failed = 0 }
if record.call == call then
  return 0
end

record.inWindow = record.window == window and record.inWindow + 1 or 1
record.call, record.network, record.window = call, network, window
record.peak = math.max(record.peak, record.inWindow)
record.failed = record.failed + failed
if kind ~= '' and (not record.solveMs or solveMs < record.solveMs) then
  record.kind, record.solveMs = kind, solveMs
end
redis.call('HSET', KEYS[1], buyer, cjson.encode(record))
redis.call('PEXPIRE', KEYS[1], lifetimeMs)
return 0
