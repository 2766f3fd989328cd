-- Takes a token from each bucket in KEYS, or from none. ARGV is the call's name, the time and then, for each
-- bucket, the microseconds that one token takes and that all take. Returns {} or { bucket, wait }.
-- A bucket is "fullAt call": when it will be full again, and who took from it last.
local now, call, fullAt = tonumber(ARGV[2]), ARGV[1], {}

for i, stored in ipairs(redis.call('MGET', unpack(KEYS))) do
  local at, last = string.match(stored or '', '^(%d+) (.*)$')
  if last == call then
    return {} -- This call was sent twice.
  end
  fullAt[i] = math.max(tonumber(at or 0), now) + ARGV[2 * i + 1]
  local wait = fullAt[i] - now - ARGV[2 * i + 2]
  if wait > 0 then
    return { i - 1, wait }
  end
end
for i, key in ipairs(KEYS) do
  redis.call('SET', key, string.format('%d %s', fullAt[i], call), 'PX', math.ceil((fullAt[i] - now) / 1000))
end
return {}
