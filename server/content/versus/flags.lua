-- Capture the flag: one capture wins the round. A flag is an object, which goes with its carrier and
-- falls where they fall.
local sides = require "sides"
local flags = { TITLE = "Capture the flag", GOAL = 1 }

local REACH = 1.2
local BASE_RADIUS = 3
local CARRYING_SPEED = 2.8

local function flag_of(team)
  return sortie.object(team .. " flag")
end

local function base_of(team)
  return sortie.object(team .. " base").at
end

local function carrier_of(team)
  local id = flag_of(team).carrier
  return id and sortie.soldier(id)
end

local function distance(a, b)
  return math.sqrt((a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]))
end

local function is_home(team)
  return not carrier_of(team) and distance(flag_of(team).at, base_of(team)) < 0.1
end

local function tell(team, to_its_own, to_the_others)
  sortie.announce(to_its_own, { team = team })
  sortie.announce(to_the_others, { team = sides.OTHER[team] })
end

function flags.begin()
  for _, team in ipairs(sides.TEAMS) do
    sortie.create { type = "flag", name = team .. " flag", at = base_of(team), team = team }
  end
end

function flags.brief()
  for _, team in ipairs(sides.TEAMS) do
    sortie.objective { team = team, at = base_of(sides.OTHER[team]),
      text = "Choose your squad. When the gates open, bring their flag to your base." }
  end
end

local function watch_flag(team, points)
  local rival, carrier, flag = sides.OTHER[team], carrier_of(team), flag_of(team)
  local thief = sortie.soldiers { team = rival, near = flag.at, within = REACH }[1]
  if carrier and distance(carrier.at, base_of(rival)) < BASE_RADIUS then
    points[rival] = points[rival] + 1
    sortie.change(flag.id, { at = base_of(team) })
    sortie.effect("ring", base_of(rival))
  elseif carrier then
    sortie.modify(carrier.id, { speed = CARRYING_SPEED }, 0.5) -- it wears off once the flag is gone
  elseif thief then
    sortie.change(flag.id, { carrier = thief.id })
    sortie.sound("alarm", nil, { team = team })
    tell(rival, "You have their flag!", "They have your flag!")
  elseif not is_home(team) and sortie.count { team = team, near = flag.at, within = REACH } > 0 then
    sortie.change(flag.id, { at = base_of(team) })
    tell(team, "Your flag is back.", "Their flag is back.")
  end
end

function flags.watch(points)
  for _, team in ipairs(points.west + points.east == 0 and sides.TEAMS or {}) do
    watch_flag(team, points)
  end
end

local function objective_of(team)
  if carrier_of(sides.OTHER[team]) then
    return { text = "Bring their flag to your base.", at = base_of(team), radius = BASE_RADIUS }
  elseif not is_home(team) then
    return { text = "Get your flag back: stop its carrier, and touch it.", at = flag_of(team).at }
  end
  return { text = "Take their flag: walk up to it.", at = flag_of(sides.OTHER[team]).at }
end

-- Every second one stays with its own flag, wherever that goes.
local function send_stand_ins(team)
  local carrier = carrier_of(sides.OTHER[team])
  for i, squad in ipairs(sides.stand_ins(team)) do
    sortie.send(squad, carrier and carrier.squad == squad and base_of(team)
      or flag_of(i % 2 == 0 and team or sides.OTHER[team]).at)
  end
end

function flags.follow(points)
  for _, team in ipairs(sides.TEAMS) do
    local objective = objective_of(team)
    objective.team, objective.progress, objective.goal = team, points[team], flags.GOAL
    sortie.objective(objective)
    send_stand_ins(team)
  end
end

return flags
