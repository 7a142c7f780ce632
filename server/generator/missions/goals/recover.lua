local stars = require "missions.stars"

local CELLS = 3
local MOVING_SECONDS = 90 -- from the alarm
local LIMP, WOUNDS = 1.9, 0.6
local REACH = 2.5

-- They may be in any of the cells, unless the roll has been read.
local function look_in_cells(mission)
  local state, facts, aims = mission.state, mission.facts, {}
  for i = 1, CELLS do
    local is_theirs = facts.cell == i
    local aim, is_seen = mission.search("cell" .. i, { text = "Search for your soldier here",
      room = facts["room" .. i], centre = facts["area" .. i], radius = facts.radius,
      at = facts["middle" .. i] })
    state.is_located = state.is_located or is_theirs and (is_seen or sortie.flag("roll"))
    if is_theirs and state.is_located then
      return { text = "Free your soldier", at = mission.squad("captive").at }
    end
    table.insert(aims, not is_seen and aim or nil)
  end
  return aims[1], aims[2]
end

local function release(mission, captive, guide)
  local soldier = captive.soldiers[1]
  sortie.remove(captive.number)
  mission.state.freed = sortie.spawn { at = soldier.at, team = 0, units = soldier.unit }
  soldier = sortie.squad(mission.state.freed).soldiers[1]
  sortie.modify(soldier.id, { speed = LIMP, name = mission.facts.captive })
  sortie.hurt(soldier.id, math.floor(WOUNDS * soldier.hp))
  sortie.follow(mission.state.freed, guide)
  mission.state.guide = guide
  mission.clock("moving")
  sortie.set(mission.facts.jailers) -- who may be alive yet
  sortie.announce "They can fight, but hardly walk. Keep them alive."
end

local function escort(mission)
  local state, freed = mission.state, sortie.squad(mission.state.freed)
  local soldier, guide = freed and freed.soldiers[1], sortie.squad(state.guide)
  if not soldier or soldier.dead then
    return mission.fail "Your soldier has died."
  elseif soldier.hp == 0 and not soldier.carrier then
    return { text = "Raise your soldier, or carry them", at = soldier.at }
  elseif not guide or guide.standing == 0 then
    state.guide = sortie.squads { players = true }[1]
    sortie.follow(state.freed, state.guide)
  elseif soldier.hp > 0 then
    mission.see_out(state.freed, soldier.at)
  end
end

return {
  title = "Bring your soldier home",
  about =
    "They are in one of three places; the guards' roll says which. After an alarm, they are soon moved.",
  way_out = "Bring your soldier to a way out",
  won = "Your soldier is home.",
  stars = { stars.unless("Reach them with no alarm", function(mission) return mission.left("moving") end),
    stars.unhurt },

  write = function(town)
    local cell = town.roll(1, CELLS)
    for i = 1, CELLS do
      local room = town.room { house = i == 1 and town.annex() or nil }
      local jailers, middle = town.post(room, "guards"), town.footing(town.middle(room), room)
      local area, radius = town.area_round(room, middle)
      town.fact("room" .. i, room.name)
      town.fact("middle" .. i, middle)
      town.fact("area" .. i, area)
      town.fact("radius", radius)
      if i == cell then
        town.add { type = "neutral", name = "captive", at = town.nook(room),
          units = town.terms.captive_unit or town.draw("hostages") }
        town.step { text = "Free your soldier", done = jailers.sets, at = area }
        town.fact("jailers", jailers.sets)
      end
    end
    town.fact("cell", cell)
    town.add { type = "sign", name = "roll", at = town.nook(town.room { downstairs = true }), sets = "roll",
      text = "The guards' roll. Now you know where your soldier is." }
    town.guard(town.main, 2)
  end,

  during = function(mission)
    local state = mission.state
    if state.freed then
      return escort(mission)
    end
    local captive = mission.squad("captive")
    local guide = sortie.squads { players = true, near = captive.at, within = REACH }[1]
    if captive.standing == 0 then
      mission.fail "Your soldier has died."
    elseif guide and state.is_located then
      release(mission, captive, guide)
      return { text = "Free your soldier", at = captive.at }
    elseif state.alarm and not mission.left("moving") then
      mission.clock("moving", "The prisoner is moved in", MOVING_SECONDS)
    elseif mission.left("moving") == 0 then
      mission.fail "They have taken your soldier away."
    end
    return look_in_cells(mission)
  end,

  cargo = function(mission)
    return sortie.squad(mission.state.freed).soldiers[1].at
  end,
}
