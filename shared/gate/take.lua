-- Judges an attempt to buy, and holds its units if it wins. Read state.lua first.
--
-- Returns { answer, wantsCheck, takes, number, details... }. The answer is one of:
--
--   won       the attempt has a hold that the ledger has not confirmed; number is the sale's version
--   placed    the ledger has the attempt already; number is the sale's version
--   sold_out  number is how many milliseconds the caller may cache this. The details are the
--             version and the parts of the holder filter, unless the caller has that version
--   any other refusal's code, with the number and the cause that its message needs (see take.go)

local SOLD_OUT_CACHE_MS = 250
local SECOND, MINUTE = 1000000, 60000000 -- In microseconds, as takeTokens counts.

-- The attempt: its parts, and the whole of it as JSON.
local orderId, buyer, mark = ARGV[2], ARGV[3], ARGV[4]
local quantity, fingerprint, attempt = tonumber(ARGV[5]), ARGV[6], ARGV[7]
-- What buy has verified of the buyer.
local blocked, solvedChallenge, ticket = ARGV[8] == '1', ARGV[9] == '1', ARGV[10]
-- What the calling instance has kept from earlier replies.
local cachedFilterVersion, seenTakes = ARGV[11], tonumber(ARGV[12])
local maxUnpaidTime = tonumber(ARGV[13])

-- Returns whether a ticket is 'waiting', 'called' or 'missed'. Tickets sort in the order of the line.
local function statusInLine(line, ticket, now)
  if ticket <= line.missed then
    return 'missed'
  end
  for _, turn in ipairs(line.turns) do
    if ticket <= turn.upTo then
      local turnIsOver = line.running and now >= turn.endsAt
      return turnIsOver and 'missed' or 'called'
    end
  end
  return 'waiting'
end

-- 1. Read the sale, the hold of an earlier try, and the buyer's totals.
local rulesJson, countsJson, existingHold, unitsHeld, unpaidTimeUsed =
  unpack(redis.call('HMGET', state, RULES, COUNTS, orderId, 'buyer:' .. buyer, 'unpaid:' .. buyer))
if not rulesJson then
  -- The sale has been cleared, or else a check must load it.
  local refusal = readTombstone()
  if refusal then
    return { refusal, 0, 0, 0 }
  end
  return { 'unavailable', claimCheck(), 0, 0 }
end
local rules, counts = cjson.decode(rulesJson), cjson.decode(countsJson)
if counts.apart then
  buyer = buyerInSale(counts, buyer)
  unitsHeld, unpaidTimeUsed = unpack(redis.call('HMGET', state, 'buyer:' .. buyer, 'unpaid:' .. buyer))
end
local now = clock()
local wantsCheck = claimCheck()
local takes = tonumber(counts.takes) or 0

local function reply(answer, ...)
  return { answer, wantsCheck, takes, ... }
end

-- 2. Notice a rollback. If the caller has seen takes that are not here, Redis has gone back in time
-- and would sell their units again. So the sale closes until its orders have been replayed.
if seenTakes > takes then
  counts.open = false
  -- A new epoch, so that a replay that began earlier cannot open the sale.
  counts.epoch = digits(now) .. '.' .. orderId
  -- A higher count, so that other callers do not close it once more.
  takes = math.max(seenTakes, initialTakes(now))
  counts.takes = digits(takes)
  redis.call('HSET', state, COUNTS, cjson.encode(counts))
  redis.call('SET', checkKey, 'asked', 'PX', ASKED_MS)
  wantsCheck = 1
end

-- 3. Recognise a repeat. It gets its order, whatever has become of the sale.
if existingHold then
  local hold = decodeHold(existingHold)
  if hold.fingerprint ~= fingerprint then
    return reply('idempotency_mismatch', 0)
  end
  return reply(hold.stage == UNCONFIRMED and 'won' or 'placed', rules.version)
end

-- 4. Check that the sale is on, and that this buyer may enter it.
if blocked then return reply('blocked', 0) end
if not counts.open then return reply('unavailable', 0) end
if now < rules.startsAt then return reply('not_started', 0) end
if now >= rules.endsAt then return reply('ended', 0) end
if rules.paused then return reply('paused', 0) end
if rules.challenged and not solvedChallenge then return reply('pass_required', 0, 'challenge') end

if rules.hasLine then
  if ticket == '' then return reply('pass_required', 0, 'line') end
  local lineJson = redis.call('HGET', state, LINE_RULES)
  if not lineJson then return reply('unavailable', 0) end
  local line = cjson.decode(lineJson)
  local status = statusInLine(line, ticket, now)
  -- A line that has emptied is open: any ticket may buy.
  if status ~= 'called' and not line.open then return reply('not_your_turn', 0, status) end
end

local unitsLeft = rules.stock - counts.queued - counts.held - counts.sold
local unitsWithThis = (tonumber(unitsHeld) or 0) + quantity
local overLimit = unitsWithThis > rules.limit
local outOfUnpaidTime = (tonumber(unpaidTimeUsed) or 0) >= maxUnpaidTime

-- 5. Refuse if sold out. This comes before the rate limits, so that a crowd of losers leaves no
-- buckets behind. A buyer who is past a limit of their own is told that instead, in step 7.
--
-- Each instance caches "sold out" for a moment. A returned unit goes on sale only after that, at
-- quietUntil; otherwise its new buyer could retry and be told "sold out".
local soldOut = unitsLeft <= 0 or now < counts.quietUntil
if soldOut and not overLimit and not outOfUnpaidTime then
  if counts.marks > MAX_MARKS then
    -- The filter no longer has every holder, so the answer must not be cached.
    return reply('sold_out', 0)
  end
  if unitsLeft <= 0 then
    counts.quietUntil = now + SOLD_OUT_CACHE_MS
    redis.call('HSET', state, COUNTS, cjson.encode(counts))
  end
  -- One less, because now is rounded down.
  local cacheMs = math.min(counts.quietUntil, rules.endsAt) - now - 1
  local filterVersion = digits(counts.markSum)
  if filterVersion == cachedFilterVersion then
    return reply('sold_out', cacheMs)
  end
  return reply('sold_out', cacheMs, filterVersion, unpack(redis.call('HMGET', state, filterFields())))
end

-- 6. Apply the rate limits. takeTokens is in platform/ratelimit/tokens.lua.
local emptyBucket, waitMicros = takeTokens(
  { KEYS[4], KEYS[5], KEYS[6], KEYS[7] },
  { rules.perBuyer, rules.perBuyerMinute, rules.perAddress, rules.perSale },
  { SECOND, MINUTE, SECOND, SECOND },
  now * 1000)
if emptyBucket then
  return reply('rate_limited', math.ceil(waitMicros / 1000), tostring(emptyBucket))
end

-- 7. Check the buyer's limits and the quantity.
if outOfUnpaidTime then return reply('limit_reached', 0, 'unpaid_time') end
if overLimit then return reply('limit_reached', rules.limit) end
if quantity > unitsLeft then return reply('insufficient_stock', unitsLeft) end

-- 8. Hold the units. The hold keeps the attempt until the ledger has it, so that repair can send it again.
local hold = { stage = UNCONFIRMED, quantity = quantity, buyer = buyer, fingerprint = fingerprint, sentAt = now, detail = attempt }
addToCounts(counts, hold, 1)
addToFilter(counts, mark)
if takes == 0 then
  takes = initialTakes(now) -- State from an older release has no count.
end
takes = takes + 1
counts.takes = digits(takes)
redis.call('HSET', state, orderId, encodeHold(hold), 'buyer:' .. buyer, unitsWithThis, COUNTS, cjson.encode(counts))
return reply('won', rules.version)
