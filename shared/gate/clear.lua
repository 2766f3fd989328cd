-- Replaces a sale with a tombstone, and removes a page of its holds. Returns the scan's cursor.
local cursor, pageSize, version, refusal, lifetimeMs = ARGV[2], ARGV[3], ARGV[4], ARGV[5], ARGV[6]

-- The caller read the ledger before the sale was created or changed.
local rules = redis.call('HGET', state, RULES)
local _, cleared = readTombstone()
if (rules and cjson.decode(rules).version or cleared or 0) > tonumber(version) then
  return '0'
end
redis.call('SET', tombstone, version .. ' ' .. refusal, 'PX', lifetimeMs)
redis.call('HDEL', state, RULES, COUNTS, sale .. ':sale', markFields())

-- The line goes with the last of its sales.
local line, needed = redis.call('HGET', state, LINE_RULES), false
for _, other in ipairs(line and cjson.decode(line).sales or {}) do
  needed = needed or redis.call('HEXISTS', state, other .. ':rules') == 1
end
if line and not needed then
  redis.call('HDEL', state, LINE, LINE_RULES)
end

local page = redis.call('HSCAN', state, cursor, 'MATCH', sale .. '-*', 'COUNT', pageSize)
local fields = page[2]
for i = 1, #fields, 2 do
  -- A scan may name a field twice.
  if redis.call('HDEL', state, fields[i]) == 1 then
    local hold = readHold(fields[i + 1])
    updateTotals(hold.buyer, hold, nil)
  end
end
return page[1]
