-- Stores the group's line, unless a newer one is here.
local version, rules, document = tonumber(ARGV[2]), ARGV[3], ARGV[4]

local saleRules, oldRules = unpack(redis.call('HMGET', state, RULES, LINE_RULES))
if not saleRules then
  return 0 -- The sale has no state, so nothing would ever clear this line.
end
if not oldRules or cjson.decode(oldRules).version < version then
  redis.call('HSET', state, LINE_RULES, rules, LINE, document)
end
return 0
