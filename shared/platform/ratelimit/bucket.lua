-- Takes a token from each bucket in KEYS, or from none. ARGV is the call's id, the time, and then the
-- size and period of each bucket. Returns {}, or { the index of an empty bucket from 0, the wait }.
local callId, now = ARGV[1], tonumber(ARGV[2])
local sizes, periods = {}, {}
for i = 1, #KEYS do
  sizes[i], periods[i] = tonumber(ARGV[2 * i + 1]), tonumber(ARGV[2 * i + 2])
end

local empty, wait = takeTokens(KEYS, sizes, periods, now, callId)
if empty then
  return { empty - 1, wait }
end
return {}
