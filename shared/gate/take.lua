-- Judges an attempt to buy, and holds its units if it wins.
-- KEYS[4..7] are rate buckets. Returns { answer, wantsCheck, takes, number, details... }.
local order, buyer, mark, fingerprint, attempt, knownFilter = ARGV[2], ARGV[3], ARGV[4], ARGV[6], ARGV[7], ARGV[8]
local quantity = tonumber(ARGV[5])
-- What buy has verified of the caller.
local blocked, solved, ticket = ARGV[9] == '1', ARGV[10] == '1', ARGV[11]
local seenTakes, maxUnpaidTime = tonumber(ARGV[12]), tonumber(ARGV[13])

local found = redis.call('HMGET', state, RULES, COUNTS, order, 'buyer:' .. buyer, 'unpaid:' .. buyer)
if not found[1] then
  local refusal = readTombstone()
  return { refusal or 'unavailable', refusal and 0 or wantsCheck(), 0, 0 }
end
local rules, counts = cjson.decode(found[1]), cjson.decode(found[2])
if counts.apart then
  buyer = nameInSale(counts, buyer)
  found[4], found[5] = unpack(redis.call('HMGET', state, 'buyer:' .. buyer, 'unpaid:' .. buyer))
end
local now = clock()
local nowMicros = now * 1000
local check = wantsCheck()
local takes = tonumber(counts.takes) or 0

local function reply(answer, ...)
  return { answer, check, takes, ... }
end

-- The caller has seen takes that are not here, so Redis has gone back in time and would sell their
-- units again. The sale closes until its orders have been replayed. The new epoch keeps a replay that
-- began earlier from opening it, and the new count keeps other callers from closing it once more.
if seenTakes > takes then
  takes, check = math.max(seenTakes, freshTakes(now)), 1
  counts.open, counts.epoch, counts.takes = false, digits(now) .. '.' .. order, digits(takes)
  redis.call('HSET', state, COUNTS, cjson.encode(counts))
  redis.call('SET', note, 'asked', 'PX', ASK_MS)
end

-- A repeat is recognised first: it gets its order whatever has become of the sale.
if found[3] then
  local hold = readHold(found[3])
  if hold.fingerprint ~= fingerprint then
    return reply('idempotency_mismatch', 0)
  end
  return reply(hold.stage == UNCONFIRMED and 'won' or 'placed', rules.version)
end

if blocked then return reply('blocked', 0) end
if not counts.open then return reply('unavailable', 0) end
if now < rules.startsAt then return reply('not_started', 0) end
if now >= rules.endsAt then return reply('ended', 0) end
if rules.paused then return reply('paused', 0) end
if rules.challenged and not solved then return reply('pass_required', 0, 'challenge') end

if rules.hasLine then
  if ticket == '' then return reply('pass_required', 0, 'line') end
  local line = redis.call('HGET', state, LINE_RULES)
  if not line then return reply('unavailable', 0) end
  line = cjson.decode(line)
  local place = ticket <= line.missed and 'missed' or 'waiting'
  for _, turn in ipairs(line.turns) do
    if place == 'waiting' and ticket <= turn.upTo then
      place = line.running and now >= turn.endsAt and 'missed' or 'called'
    end
  end
  if place ~= 'called' and not line.open then return reply('not_your_turn', 0, place) end
end

local left = rules.stock - counts.queued - counts.held - counts.sold
local holding = (tonumber(found[4]) or 0) + quantity
local overLimit = holding > rules.limit
local outOfUnpaidTime = (tonumber(found[5]) or 0) >= maxUnpaidTime

-- Sold out comes before the rate limits, so that a crowd of losers leaves no buckets behind.
-- The caller may repeat the answer from memory. Until all such memories have expired nothing
-- is sold, because their filters would miss the new holder.
if not overLimit and not outOfUnpaidTime and (left <= 0 or now < counts.quietUntil) then
  if counts.marks > MAX_MARKS then
    return reply('sold_out', 0)
  end
  if left <= 0 then
    counts.quietUntil = now + MEMORY_MS
    redis.call('HSET', state, COUNTS, cjson.encode(counts))
  end
  -- One less, because now is rounded down.
  local memoryMs, filter = math.min(counts.quietUntil, rules.endsAt) - now - 1, digits(counts.markSum)
  if filter == knownFilter then
    return reply('sold_out', memoryMs)
  end
  return reply('sold_out', memoryMs, filter, unpack(redis.call('HMGET', state, markFields())))
end

-- Each token bucket is kept as the time at which it will be full again, and expires then.
-- An attempt that one bucket refuses takes nothing from the others.
local rates = { rules.perBuyer, rules.perBuyerMinute, rules.perAddress, rules.perSale }
local periods = { 1000000, 60000000, 1000000, 1000000 }
local fullAt = redis.call('MGET', unpack(KEYS, 4))
for i, rate in ipairs(rates) do
  if rate > 0 then
    fullAt[i] = math.max(tonumber(fullAt[i]) or 0, nowMicros) + math.floor(periods[i] / rate)
    local wait = fullAt[i] - nowMicros - periods[i]
    if wait > 0 then
      return reply('rate_limited', math.ceil(wait / 1000), tostring(i))
    end
  end
end
for i, rate in ipairs(rates) do
  if rate > 0 then
    redis.call('SET', KEYS[3 + i], digits(fullAt[i]), 'PX', math.ceil((fullAt[i] - nowMicros) / 1000))
  end
end

if outOfUnpaidTime then return reply('limit_reached', 0, 'unpaid_time') end
if overLimit then return reply('limit_reached', rules.limit) end
if quantity > left then return reply('insufficient_stock', left) end

-- The attempt is kept until the ledger has it, so that reconcile can send it again.
local hold = { stage = UNCONFIRMED, quantity = quantity, buyer = buyer, fingerprint = fingerprint, sentAt = now, detail = attempt }
count(counts, hold, 1)
remember(counts, mark)
takes = (takes > 0 and takes or freshTakes(now)) + 1
counts.takes = digits(takes)
redis.call('HSET', state, order, holdText(hold), 'buyer:' .. buyer, holding, COUNTS, cjson.encode(counts))
return reply('won', rules.version)
