-- Stores a sale's settings unless newer ones are here, and notes the sale as checked.
-- A sale with no state gets one that is closed. Returns the version that was here, or 0.
local version, rules, document, call = tonumber(ARGV[2]), ARGV[3], ARGV[4], ARGV[5]
local apart = ARGV[6] == '1'

local _, cleared = readTombstone()
if cleared and cleared >= version then
  return cleared
end
redis.call('SET', note, 'checked', 'PX', CHECKED_MS)

local old = redis.call('HGET', state, RULES)
local oldVersion = old and cjson.decode(old).version or 0
if oldVersion < version then
  redis.call('HSET', state, RULES, rules, sale .. ':sale', document)
end
if not old then
  -- Two states can be made in one millisecond of this clock, or by one call that is sent twice.
  local now = clock()
  local epoch = digits(now) .. '.' .. call
  redis.call('HSET', state, COUNTS, cjson.encode({
    epoch = epoch, open = false, queued = 0, held = 0, sold = 0, marks = 0, markSum = 0, quietUntil = 0,
    stageSum = 0, takes = digits(freshTakes(now)), apart = apart or nil,
  }))
end
return oldVersion
