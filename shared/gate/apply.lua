-- Moves holds forward to what the ledger says, creating those that are missing.
-- After the sale, ARGV has seven values for each. Returns 1 if the caller should ask for a check.
local text = redis.call('HGET', state, COUNTS)
if not text then
  -- A rebuild reads the ledger only after it has made the state, so it will find these orders.
  return readTombstone() and 0 or wantsCheck()
end
local counts = cjson.decode(text)

for i = 2, #ARGV, 7 do
  local order, mark = ARGV[i], ARGV[i + 1]
  local hold = {
    stage = tonumber(ARGV[i + 2]), quantity = tonumber(ARGV[i + 3]), buyer = nameInSale(counts, ARGV[i + 4]),
    fingerprint = ARGV[i + 5], sentAt = 0, detail = ARGV[i + 6],
  }
  local old = redis.call('HGET', state, order)
  old = old and readHold(old)
  -- Only forward: a late or repeated message cannot take units that have been given back.
  if not old or old.stage < hold.stage then
    if old then
      count(counts, old, -1)
    else
      remember(counts, mark)
      -- A take that was lost is back, so those who saw it need not close a sale that has been repaired.
      counts.takes = counts.takes and digits(tonumber(counts.takes) + 1)
    end
    count(counts, hold, 1)
    updateTotals(hold.buyer, old, hold)
    redis.call('HSET', state, order, holdText(hold))
  end
end

redis.call('HSET', state, COUNTS, cjson.encode(counts))
return 0
