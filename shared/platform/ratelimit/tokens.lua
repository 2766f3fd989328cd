-- Token buckets. Every script that limits a rate includes this file.
--
-- A bucket is stored as the time at which it will be full again, and expires then. Taking a token
-- moves that time on by what one token takes to come back. If that would put it more than a whole
-- period ahead, the bucket is empty. All times are in microseconds.

-- Takes a token from every bucket, or from none. Bucket i is stored at keys[i], holds sizes[i]
-- tokens and fills in periods[i]. A size of 0 means no limit.
-- Returns nothing on success, or else the index of an empty bucket and how long to wait for it.
--
-- callId is optional. It is stored after the time, so that a call that is sent twice takes one token.
local function takeTokens(keys, sizes, periods, now, callId)
  local stored, fullAt = redis.call('MGET', unpack(keys)), {}
  for i, size in ipairs(sizes) do
    if size > 0 then
      local wasFullAt, lastCallId = string.match(stored[i] or '0', '^(%d+) ?(.*)$')
      if callId and callId == lastCallId then
        return
      end
      fullAt[i] = math.max(tonumber(wasFullAt) or 0, now) + math.floor(periods[i] / size)
      local wait = fullAt[i] - now - periods[i]
      if wait > 0 then
        return i, wait
      end
    end
  end

  local suffix = callId and ' ' .. callId or ''
  for i, size in ipairs(sizes) do
    if size > 0 then
      redis.call('SET', keys[i], string.format('%d', fullAt[i]) .. suffix, 'PX', math.ceil((fullAt[i] - now) / 1000))
    end
  end
end

