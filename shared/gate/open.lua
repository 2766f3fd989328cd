-- Opens a sale whose orders have all been replayed since its state was made. Returns 1, or 0 if the
-- epoch has changed: the state was then lost during the replay, and some of the orders with it.
local epoch = ARGV[2]
local countsJson = redis.call('HGET', state, COUNTS)
local counts = countsJson and cjson.decode(countsJson)
if not counts or counts.epoch ~= epoch then
  return 0
end
counts.open = true
redis.call('HSET', state, COUNTS, cjson.encode(counts))
return 1
