-- Optional objectives. `check` gives "done" or "failed" once that is settled, and otherwise perhaps how
-- far along it is, out of how much. One that `keeps` is done if it has not failed by the end.
local stars = {}

local function unless(text, has_failed)
  return { text = text, keeps = true, check = function(mission) return has_failed(mission) and "failed" end }
end
stars.unless = unless

stars.unseen = unless("Raise no alarm", function(mission) return mission.state.alarm end)

stars.unhurt = unless("Let nobody fall", function(mission) return mission.state.falls > 0 end)

stars.hushed = unless("Set off no grenade or charge", function(mission) return mission.state.has_blasted end)

-- By the time that `has_happened`.
function stars.by(text, seconds, has_happened)
  return { text = { text, seconds }, check = function(mission)
    local time = mission.state.time
    return time > seconds and "failed" or has_happened(mission) and "done", math.floor(time), seconds
  end }
end

function stars.within(seconds)
  return stars.by("Finish within {1} s", seconds, function(mission) return mission.state.is_won end)
end

local function tally(text, count, key)
  return { text = { text, count }, check = function(mission)
    return mission.state[key] >= count and "done" or nil, mission.state[key], count
  end }
end

function stars.shock(count)
  return tally("Put down {1} in the shock of a grenade or a charge", count, "shocked")
end

function stars.blasted(count)
  return tally("Put down {1} in the shock of a charge", count, "blasted")
end

return stars
