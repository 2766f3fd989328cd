-- Replaces a sale with a tombstone, and removes a page of its holds. Returns the scan's cursor.
local cursor, pageSize, version, refusal, lifetimeMs = ARGV[2], ARGV[3], ARGV[4], ARGV[5], ARGV[6]

local rules = redis.call('HGET', state, RULES)
local _, clearedVersion = readTombstone()
local versionHere = rules and cjson.decode(rules).version or clearedVersion or 0
if versionHere > tonumber(version) then
  return '0' -- The caller read the ledger before the sale was created or changed.
end
redis.call('SET', tombstone, version .. ' ' .. refusal, 'PX', lifetimeMs)
redis.call('HDEL', state, RULES, COUNTS, sale .. ':sale', filterFields())

-- The line goes with the last of its sales.
local line = redis.call('HGET', state, LINE_RULES)
local needed = false
for _, other in ipairs(line and cjson.decode(line).sales or {}) do
  needed = needed or redis.call('HEXISTS', state, other .. ':rules') == 1
end
if line and not needed then
  redis.call('HDEL', state, LINE, LINE_RULES)
end

local nextCursor, fields = unpack(redis.call('HSCAN', state, cursor, 'MATCH', sale .. '-*', 'COUNT', pageSize))
for i = 1, #fields, 2 do
  -- A scan may name a hold twice, and it must come off the buyer's totals only once.
  if redis.call('HDEL', state, fields[i]) == 1 then
    local hold = decodeHold(fields[i + 1])
    updateTotals(hold.buyer, hold, nil)
  end
end
return nextCursor
