-- Returns { wantsCheck, now, sale, counts, line }, or { 0, now, the tombstone's version } if the sale has no state.
-- ARGV[2] is 1 if the caller would ask for a check.
local found = redis.call('HMGET', state, sale .. ':sale', COUNTS, LINE)
local now = clock()
if not found[1] then
  local _, cleared = readTombstone()
  return { 0, now, cleared or 0 }
end
return { ARGV[2] == '1' and wantsCheck() or 0, now, found[1], found[2], found[3] or '' }
