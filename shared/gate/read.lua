-- Returns { wantsCheck, now, sale, counts, line }, or { 0, now, the tombstone's version } if the sale has no state.
local callerCanRequestCheck = ARGV[2] == '1'

local saleJson, countsJson, lineJson = unpack(redis.call('HMGET', state, sale .. ':sale', COUNTS, LINE))
local now = clock()
if not saleJson then
  local _, clearedVersion = readTombstone()
  return { 0, now, clearedVersion or 0 }
end
local wantsCheck = callerCanRequestCheck and claimCheck() or 0
return { wantsCheck, now, saleJson, countsJson, lineJson or '' }
