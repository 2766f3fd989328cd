-- Judges an attempt to buy, and holds its units if it wins.
-- KEYS[4..7] are rate buckets. Returns { answer, wantsCheck, number, filter version, filter... }.
local order, buyer, mark, fingerprint, attempt, knownFilter = ARGV[2], ARGV[3], ARGV[4], ARGV[6], ARGV[7], ARGV[8]
local quantity = tonumber(ARGV[5])
-- What buy has verified of the caller.
local blocked, solved, ticket = ARGV[9] == '1', ARGV[10] == '1', ARGV[11]

local HOLDING = 'buyer:' .. buyer
local found = redis.call('HMGET', state, RULES, COUNTS, order, HOLDING)
if not found[1] then
  local refusal = readTombstone()
  return { refusal or 'unavailable', refusal and 0 or wantsCheck(), 0 }
end
local rules, counts = cjson.decode(found[1]), cjson.decode(found[2])
local now = clock()
local nowMicros = now * 1000
local check = wantsCheck()

-- A repeat is recognised first: it gets its order whatever has become of the sale.
if found[3] then
  local hold = readHold(found[3])
  if hold.fingerprint ~= fingerprint then
    return { 'idempotency_mismatch', check, 0 }
  end
  return { hold.stage == UNCONFIRMED and 'won' or 'placed', check, rules.version }
end

if blocked then return { 'blocked', check, 0 } end
if not counts.open then return { 'unavailable', check, 0 } end
if now < rules.startsAt then return { 'not_started', check, 0 } end
if now >= rules.endsAt then return { 'ended', check, 0 } end
if rules.paused then return { 'paused', check, 0 } end
if rules.challenged and not solved then return { 'pass_required', check, 0, 'challenge' } end

if rules.hasLine then
  if ticket == '' then return { 'pass_required', check, 0, 'line' } end
  local line = redis.call('HGET', state, LINE_RULES)
  if not line then return { 'unavailable', check, 0 } end
  line = cjson.decode(line)
  local place = ticket <= line.missed and 'missed' or 'waiting'
  for _, turn in ipairs(line.turns) do
    if place == 'waiting' and ticket <= turn.upTo then
      place = line.running and now >= turn.endsAt and 'missed' or 'called'
    end
  end
  if place ~= 'called' and not line.open then return { 'not_your_turn', check, 0, place } end
end

local left = rules.stock - counts.queued - counts.held - counts.sold
local holding = (tonumber(found[4]) or 0) + quantity
local overLimit = holding > rules.limit

-- Sold out comes before the rate limits, so that a crowd of losers leaves no buckets behind.
-- The caller may repeat the answer from memory. Until all such memories have expired nothing
-- is sold, because their filters would miss the new holder.
if not overLimit and (left <= 0 or now < counts.quietUntil) then
  if counts.marks > MAX_MARKS then
    return { 'sold_out', check, 0 }
  end
  if left <= 0 then
    counts.quietUntil = now + MEMORY_MS
    redis.call('HSET', state, COUNTS, cjson.encode(counts))
  end
  -- One less, because now is rounded down.
  local memoryMs, filter = math.min(counts.quietUntil, rules.endsAt) - now - 1, digits(counts.markSum)
  if filter == knownFilter then
    return { 'sold_out', check, memoryMs }
  end
  return { 'sold_out', check, memoryMs, filter, unpack(redis.call('HMGET', state, markFields())) }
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
      return { 'rate_limited', check, math.ceil(wait / 1000), tostring(i) }
    end
  end
end
for i, rate in ipairs(rates) do
  if rate > 0 then
    redis.call('SET', KEYS[3 + i], digits(fullAt[i]), 'PX', math.ceil((fullAt[i] - nowMicros) / 1000))
  end
end

if overLimit then return { 'limit_reached', check, rules.limit } end
if quantity > left then return { 'insufficient_stock', check, left } end

-- The attempt is kept until the ledger has it, so that reconcile can send it again.
local hold = { stage = UNCONFIRMED, quantity = quantity, buyer = buyer, fingerprint = fingerprint, sentAt = now, attempt = attempt }
count(counts, hold, 1)
remember(counts, mark)
redis.call('HSET', state, order, holdText(hold), HOLDING, holding, COUNTS, cjson.encode(counts))
return { 'won', check, rules.version }
