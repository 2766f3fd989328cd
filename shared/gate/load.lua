-- Stores a sale's settings unless newer ones are here, and notes the sale as checked.
-- A sale with no state gets one that is closed. Returns the version that was here, or 0.
local version, rules, document = tonumber(ARGV[2]), ARGV[3], ARGV[4]
local callId, apart = ARGV[5], ARGV[6] == '1'

-- A message that comes late must not bring back a sale that has been cleared.
local _, clearedVersion = readTombstone()
if clearedVersion and clearedVersion >= version then
  return clearedVersion
end
redis.call('SET', checkKey, 'checked', 'PX', CHECKED_MS)

local oldRules = redis.call('HGET', state, RULES)
local oldVersion = oldRules and cjson.decode(oldRules).version or 0
if oldVersion < version then
  redis.call('HSET', state, RULES, rules, sale .. ':sale', document)
end
if not oldRules then
  -- The epoch needs both parts: two calls can fall in one millisecond, and one call can be sent twice.
  local now = clock()
  local epoch = digits(now) .. '.' .. callId
  redis.call('HSET', state, COUNTS, cjson.encode({
    epoch = epoch, open = false, queued = 0, held = 0, sold = 0, marks = 0, markSum = 0, quietUntil = 0,
    stageSum = 0, takes = digits(initialTakes(now)), apart = apart or nil,
  }))
end
return oldVersion
