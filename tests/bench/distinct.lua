-- For wrk. Its arguments are a target and a first number. Each request has the next number in
-- place of {n}, or of {n%PERIOD}, which wraps it after a prime stride, so that a short run
-- samples the whole period.
local target, n

function init(args)
  target, n = args[1], tonumber(args[2])
end

function request()
  n = n + 1
  return wrk.format(nil, (target:gsub("{n%%?(%d*)}", function(period)
    return period == "" and n or n * 1567 % tonumber(period)
  end)))
end
