local stars = require "missions.stars"

local HOSTAGES = { "hostage1", "hostage2", "hostage3" }
local FIRST_SECONDS, NEXT_SECONDS = 20, 10 -- from the alarm until one is shot, and then the next
local REACH = 4

local function living(mission)
  local squads = {}
  for _, name in ipairs(HOSTAGES) do
    local squad = mission.squad(name)
    table.insert(squads, squad and squad.standing > 0 and squad or nil)
  end
  return squads
end

local function threaten(mission, victim)
  if mission.state.alarm and not mission.left("hostage") then
    mission.clock("hostage", "A hostage dies in", FIRST_SECONDS)
    sortie.announce "They know. Get to the hostages, now."
  elseif mission.left("hostage") == 0 and victim then
    sortie.hurt(victim.soldiers[1].id)
    mission.clock("hostage", "A hostage dies in", NEXT_SECONDS)
    sortie.announce "They have shot a hostage."
  end
end

-- Each follows the first squad that comes up to them.
local function gather(mission, hostages)
  local state, aim = mission.state, nil
  state.freed = state.freed or {}
  for _, hostage in ipairs(hostages) do
    local guide = sortie.squads { players = true, near = hostage.at, within = REACH }[1]
    local old = state.freed[hostage.number] and sortie.squad(state.freed[hostage.number])
    if guide and not (old and old.standing > 0) then
      state.freed[hostage.number] = guide
      sortie.follow(hostage.number, guide)
    elseif not (old and old.standing > 0) then
      aim = { text = "Go up to each hostage", at = hostage.at }
    end
    mission.see_out(hostage.number, hostage.at)
  end
  return aim
end

return {
  title = "Rescue the hostages",
  about =
    "Bring at least two of the three out alive. Once the alarm is up, their guards start shooting them.",
  way_out = "Lead the hostages to a way out",
  won = "The hostages are safe.",
  stars = {
    stars.unless("Reach them with no alarm", function(mission) return mission.left("hostage") end),
    stars.unless("Bring all three out", function(mission) return #living(mission) < #HOSTAGES end),
  },

  write = function(town)
    local room = town.room {}
    local jailers = town.post(room, "guards")
    for _, name in ipairs(HOSTAGES) do
      town.add { type = "neutral", name = name, units = town.draw("hostages"), at = town.nook(room) }
    end
    town.step { text = "Find the hostages, and put down their guards", done = jailers.sets, room = room,
      object = jailers }
    town.guard(town.main, 2)
  end,

  during = function(mission, are_free)
    local hostages = living(mission)
    if #hostages < 2 then
      mission.fail "Too many hostages have died."
    end
    if mission.state.outcome then
      return
    elseif not are_free then
      return threaten(mission, hostages[1])
    end
    mission.clock("hostage")
    return gather(mission, hostages)
  end,

  -- The one who is farthest behind.
  cargo = function(mission)
    local last
    for _, hostage in ipairs(living(mission)) do
      last = last and not mission.is_at_exit(last) and last or hostage.at
    end
    return last
  end,
}
