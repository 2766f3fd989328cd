-- Scans a page of holds for unconfirmed ones that were last sent long ago, and notes them as
-- sent now, so that runs in quick succession do not flood the queue. Returns { cursor, attempts... }.
local cursor, pageSize, ageMs = ARGV[2], ARGV[3], tonumber(ARGV[4])
local now = clock()
local nextCursor, fields = unpack(redis.call('HSCAN', state, cursor, 'MATCH', sale .. '-*', 'COUNT', pageSize))
local reply = { nextCursor }

for i = 1, #fields, 2 do
  local hold = decodeHold(fields[i + 1])
  if hold.stage == UNCONFIRMED and now - hold.sentAt >= ageMs then
    hold.sentAt = now
    redis.call('HSET', state, fields[i], encodeHold(hold))
    reply[#reply + 1] = hold.detail
  end
end
return reply
