-- What all the gate's scripts share. gate.go puts this file in front of each of them.
--
-- The whole state of a group of sales is one hash, so a count is never lost, evicted or rolled back
-- without the holds that it counts. Its fields are:
--
--   <sale>:sale      the sale, as JSON, for readers
--   <sale>:rules     what take.lua needs of it, as JSON
--   <sale>:counts    the sale's counts, as JSON: see below
--   <sale>:marks:<n> one part of the holder filter: see addToFilter
--   <order id>       a hold: "stage quantity buyer fingerprint sentAt detail". The detail is the
--                    attempt while it is unconfirmed, and its unpaid time once it is released
--   buyer:<buyer>    units that the buyer holds over the group
--   unpaid:<buyer>   the unpaid time of the buyer's released holds, in millionths of a payment window
--   line             the group's line, as JSON, for readers
--   line:rules       what the scripts need of it, as JSON
--
-- A sale's counts are:
--
--   queued, held, sold  units in holds that are unconfirmed, confirmed and paid
--   stageSum            the sum of the stages of all holds, which repair compares with the ledger's
--   open                false until the sale's orders have been replayed into this state
--   epoch               changes whenever the state is made anew or found to be rolled back
--   takes               rises with each new hold, so that a rollback can be noticed
--   marks, markSum      the size and the checksum of the holder filter
--   quietUntil          until when an instance may have "sold out" cached
--   apart               set for a test sale that shares this hash with real sales
--
-- Every script may be sent twice, and must then have no second effect.

-- checkKey exists while the sale needs no check: it was checked lately, or a check has been asked for.
-- tombstone is what remains of a sale that has been cleared.
local state, checkKey, tombstone = KEYS[1], KEYS[2], KEYS[3]
local sale = ARGV[1]
local RULES, COUNTS = sale .. ':rules', sale .. ':counts'
local LINE, LINE_RULES = 'line', 'line:rules'

local UNCONFIRMED, RELEASED = 0, 3
local COUNT_OF_STAGE = { [0] = 'queued', 'held', 'sold' }
-- How long checkKey lasts after a check was asked for, and after one was made.
local ASKED_MS, CHECKED_MS = 1000, 2000
local FILTER_PARTS, MAX_MARKS = 64, 8192

-- Lua would print a 16-digit number with an exponent.
local function digits(number)
  return string.format('%d', number)
end

-- Set by clock, which saves claimCheck a call.
local checkKeyExists = false

-- Returns the server's time in milliseconds, and the command that gave it. It is the one clock that
-- all functions share. ElastiCache Serverless is reported to refuse scripts the TIME command, so the
-- time is read off checkKey: when that expires, less how long it has left. TIME is the fallback.
local function clock()
  local left = redis.call('PTTL', checkKey)
  checkKeyExists = left >= 0
  if not checkKeyExists then
    -- Made only to read the time, and deleted again below.
    left = ASKED_MS
    redis.call('SET', checkKey, 'asked', 'PX', left)
  end
  local expiresAt = redis.pcall('PEXPIRETIME', checkKey)
  if not checkKeyExists then
    redis.call('DEL', checkKey)
  end
  if type(expiresAt) == 'number' then
    return expiresAt - left, 'PEXPIRETIME'
  end
  local time = redis.call('TIME')
  return tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000), 'TIME'
end

-- Returns 1 if the caller should ask for a check of the sale, or else 0.
-- While the last check is missing or old, one caller a second gets 1.
local function claimCheck()
  if not checkKeyExists and redis.call('SET', checkKey, 'asked', 'NX', 'PX', ASKED_MS) then
    return 1
  end
  return 0
end

-- Returns the refusal that a cleared sale has left, and the version that was cleared.
local function readTombstone()
  local version, refusal = string.match(redis.call('GET', tombstone) or '', '^(%d+) (.*)$')
  return refusal, tonumber(version)
end

-- Returns the number at which a new count of takes starts. It is above every earlier count, since a
-- sale has far fewer than a million takes a second. Store it as text: cjson would round it to 14 digits.
local function initialTakes(now)
  return now * 1000
end

local function decodeHold(text)
  local stage, quantity, buyer, fingerprint, sentAt, detail = string.match(text, '^(%d) (%d+) (%S+) (%S+) (%d+) (.*)$')
  return {
    stage = tonumber(stage), quantity = tonumber(quantity), buyer = buyer,
    fingerprint = fingerprint, sentAt = tonumber(sentAt), detail = detail,
  }
end

local function encodeHold(hold)
  return string.format('%d %d ', hold.stage, hold.quantity) .. hold.buyer .. ' ' .. hold.fingerprint .. ' ' .. digits(hold.sentAt) .. ' ' .. hold.detail
end

local function liveUnits(hold)
  return hold and hold.stage ~= RELEASED and hold.quantity or 0
end

local function unpaidTime(hold)
  return hold and hold.stage == RELEASED and tonumber(hold.detail) or 0
end

-- Adds to one of a buyer's totals. A total of zero leaves no field behind.
local function addToTotal(field, amount)
  if amount ~= 0 and redis.call('HINCRBY', state, field, amount) <= 0 then
    redis.call('HDEL', state, field)
  end
end

-- Updates a buyer's totals for a hold that changes from old to new. Either may be missing.
local function updateTotals(buyer, old, new)
  addToTotal('buyer:' .. buyer, liveUnits(new) - liveUnits(old))
  addToTotal('unpaid:' .. buyer, unpaidTime(new) - unpaidTime(old))
end

-- Returns the name under which a buyer's totals are kept. A test sale that shares this hash with
-- real sales uses other names, so that its holds count toward none of their limits.
local function buyerInSale(counts, buyer)
  return counts.apart and 'test.' .. buyer or buyer
end

-- Adds a hold to the sale's counts, or with sign -1 takes it away.
local function addToCounts(counts, hold, sign)
  local name = COUNT_OF_STAGE[hold.stage]
  if name then
    counts[name] = counts[name] + sign * hold.quantity
  end
  counts.stageSum = (counts.stageSum or 0) + sign * hold.stage
end

-- Returns the names of all the fields of the holder filter.
local function filterFields()
  local fields = {}
  for part = 1, FILTER_PARTS do
    fields[part] = sale .. ':marks:' .. (part - 1)
  end
  return unpack(fields)
end

-- Adds a buyer to the holder filter, which tells an instance that has cached "sold out" who may have
-- a hold and must still reach the gate. A mark is three bytes of a hash of the buyer: the first picks
-- a part of the filter, and the other two are appended to it. Past MAX_MARKS the filter is given up.
local function addToFilter(counts, mark)
  if counts.marks > MAX_MARKS then
    return
  end
  local part, high, low = string.byte(mark, 1, 3)
  local field, bytes = sale .. ':marks:' .. part, string.sub(mark, 2)
  local marks = redis.call('HGET', state, field) or ''
  if not string.find(marks, bytes, 1, true) then
    redis.call('HSET', state, field, marks .. bytes)
    counts.marks = counts.marks + 1
    -- The filter's version is a checksum: after a rollback, a count would repeat with other content.
    counts.markSum = counts.markSum + (part * 256 + high) * 256 + low + 1
  end
end

