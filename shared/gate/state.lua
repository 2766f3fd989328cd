-- The start of every script. A group's whole state is one hash, so a count is never lost,
-- evicted or rolled back without the holds that it counts.
--
--   <sale>:sale      the sale, as JSON, for readers
--   <sale>:rules     what take.lua needs of it, as JSON
--   <sale>:counts    units by stage and the sale's standing here, as JSON
--   <sale>:marks:<n> a part of the filter of holders
--   <order id>       a hold: "stage quantity buyer fingerprint sentAt detail". The detail is the
--                    attempt while it is unconfirmed, and its unpaid time once it is released
--   buyer:<buyer>    units that the buyer holds over the group
--   unpaid:<buyer>   the unpaid time of the buyer's released holds, in millionths of a payment window
--   line             the group's line, as JSON, for readers
--   line:rules       what the scripts need of it, as JSON
--
-- Every script may be sent twice, and must then have no second effect.
local state, note, tombstone = KEYS[1], KEYS[2], KEYS[3]
local sale = ARGV[1]
local RULES, COUNTS = sale .. ':rules', sale .. ':counts'
local LINE, LINE_RULES = 'line', 'line:rules'

local UNCONFIRMED, RELEASED = 0, 3
local COUNT_OF_STAGE = { [0] = 'queued', 'held', 'sold' }
local MEMORY_MS, ASK_MS, CHECKED_MS = 250, 1000, 2000
local MARK_PARTS, MAX_MARKS = 64, 8192

-- Set once the note is known to be there, which saves wantsCheck a call.
local noted = false

-- Returns the server's time in milliseconds, and the command that gave it. It is the one clock that
-- all functions share. ElastiCache Serverless is reported to refuse scripts the TIME command, so the
-- time is read off the note: when that expires, less how long it has left. TIME is the fallback.
local function clock()
  local left = redis.call('PTTL', note)
  noted = left >= 0
  if not noted then
    left = ASK_MS
    redis.call('SET', note, 'asked', 'PX', left)
  end
  local expiresAt = redis.pcall('PEXPIRETIME', note)
  if not noted then
    redis.call('DEL', note)
  end
  if type(expiresAt) == 'number' then
    return expiresAt - left, 'PEXPIRETIME'
  end
  local time = redis.call('TIME')
  return tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000), 'TIME'
end

-- Lua would print a 16-digit number with an exponent.
local function digits(number)
  return string.format('%d', number)
end

-- Returns 1 to one caller a second while the sale's last check is missing or old.
local function wantsCheck()
  return not noted and redis.call('SET', note, 'asked', 'NX', 'PX', ASK_MS) and 1 or 0
end

-- Returns the refusal that a cleared sale has left, and the version that was cleared.
local function readTombstone()
  local version, refusal = string.match(redis.call('GET', tombstone) or '', '^(%d+) (.*)$')
  return refusal, tonumber(version)
end

-- Returns a count of takes that is above every earlier one, since a sale has far fewer than a
-- million takes a second. It is kept as text, because cjson would round it to 14 digits.
local function freshTakes(now)
  return now * 1000
end

local function readHold(text)
  local stage, quantity, buyer, fingerprint, sentAt, detail = string.match(text, '^(%d) (%d+) (%S+) (%S+) (%d+) (.*)$')
  return {
    stage = tonumber(stage), quantity = tonumber(quantity), buyer = buyer,
    fingerprint = fingerprint, sentAt = tonumber(sentAt), detail = detail,
  }
end

local function holdText(hold)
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

-- A test sale that shares this hash with real ones keeps its buyers' totals under other names.
local function nameInSale(counts, buyer)
  return counts.apart and 'test.' .. buyer or buyer
end

-- Adds a hold to the sale's counts, or with sign -1 takes it away.
local function count(counts, hold, sign)
  local name = COUNT_OF_STAGE[hold.stage]
  if name then
    counts[name] = counts[name] + sign * hold.quantity
  end
  counts.stageSum = (counts.stageSum or 0) + sign * hold.stage
end

local function markFields()
  local fields = {}
  for part = 1, MARK_PARTS do
    fields[part] = sale .. ':marks:' .. (part - 1)
  end
  return unpack(fields)
end

-- Adds a buyer to the filter of holders. A mark is three bytes: a part, and two to keep in it.
local function remember(counts, mark)
  if counts.marks > MAX_MARKS then
    return
  end
  local part, high, low = string.byte(mark, 1, 3)
  local field, kept = sale .. ':marks:' .. part, string.sub(mark, 2)
  local marks = redis.call('HGET', state, field) or ''
  if not string.find(marks, kept, 1, true) then
    redis.call('HSET', state, field, marks .. kept)
    counts.marks = counts.marks + 1
    -- The filter's version is a checksum: after a rollback, a count would repeat with other content.
    counts.markSum = counts.markSum + (part * 256 + high) * 256 + low + 1
  end
end

