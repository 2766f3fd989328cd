-- Moves holds forward to what the ledger says, creating those that are missing.
-- After the sale, ARGV has seven values for each hold. Returns 1 if the caller should ask for a check.
local countsJson = redis.call('HGET', state, COUNTS)
if not countsJson then
  -- A rebuild reads the ledger only after it has made the state, so it will find these orders.
  return readTombstone() and 0 or claimCheck()
end
local counts = cjson.decode(countsJson)

for i = 2, #ARGV, 7 do
  local orderId, mark, stage, quantity, buyer, fingerprint, detail = unpack(ARGV, i, i + 6)
  local hold = {
    stage = tonumber(stage), quantity = tonumber(quantity), buyer = buyerInSale(counts, buyer),
    fingerprint = fingerprint, sentAt = 0, detail = detail,
  }
  local oldText = redis.call('HGET', state, orderId)
  local old = oldText and decodeHold(oldText)
  -- Only forward: a late or repeated message cannot take units that have been given back.
  if not old or old.stage < hold.stage then
    if old then
      addToCounts(counts, old, -1)
    else
      addToFilter(counts, mark)
      -- This restores a take that was lost. Count it, or an instance that saw it would report a
      -- rollback and close a sale that has been repaired.
      counts.takes = counts.takes and digits(tonumber(counts.takes) + 1)
    end
    addToCounts(counts, hold, 1)
    updateTotals(hold.buyer, old, hold)
    redis.call('HSET', state, orderId, encodeHold(hold))
  end
end

redis.call('HSET', state, COUNTS, cjson.encode(counts))
return 0
