local stars = require "missions.stars"

local WAITING_SECONDS = 60
local WALKING_SPEED, RUNNING_SPEED = 1.8, 3

local function set_pace(squad, speed)
  for _, soldier in ipairs(squad.soldiers) do
    sortie.modify(soldier.id, { speed = speed })
  end
end

-- They are more, if they have been warned.
local function march(mission)
  local state, facts = mission.state, mission.facts
  state.escorts = 2 + (mission.squad_count() + 2) // 2 + (state.alarm and 2 or 0)
  for i = 0, state.escorts do
    local name = i == 0 and "courier" or "escort" .. i
    sortie.create { type = "hostile", name = name, at = facts.road_start, route = "road", alarm = "alarm",
      units = i == 0 and facts.courier or mission.draw_reserve() }
    set_pace(mission.squad(name), WALKING_SPEED)
  end
  mission.clock("column")
  sortie.announce "The column is on the road."
end

local function chase(mission, courier)
  local state, goal = mission.state, mission.facts.road_end
  if not state.has_bolted and courier.mood ~= "calm" then
    state.has_bolted = true
    set_pace(courier, RUNNING_SPEED)
    sortie.order(courier.number, { order = "move", to = goal })
  elseif state.has_bolted and state.time % 3 == 0 then
    sortie.order(courier.number, { order = "move", to = goal })
  end
  if mission.distance(courier.at, goal) < 2.5 then
    mission.fail "The courier has got through."
  end
  return { text = "Stop the courier", at = courier.at, radius = 4 },
    { text = "He is making for here", at = goal }
end

local function wipe_out(mission)
  local down = 0
  for i = 1, mission.state.escorts or 0 do
    local escort = mission.squad("escort" .. i)
    down = down + (escort and escort.standing > 0 and 0 or 1)
  end
  return down == mission.state.escorts and "done" or nil
end

return {
  title = "Ambush the courier",
  about = "A column will cross the site. Choose your ground, and take the case. An alarm means more escort.",
  way_out = "Carry the case to a way out",
  won = "You have the courier's case.",
  stars = { stars.shock(8), { text = "Put down his whole escort", check = wipe_out } },

  write = function(town)
    local road, points = town.pick(town.plan.roads), {}
    local is_reversed = town.chance(50)
    for i, at in ipairs(road) do
      points[is_reversed and #road + 1 - i or i] = town.footing(at)
    end
    town.add { type = "route", name = "road", points = points }
    local middle = points[#points // 2 + 1]
    town.add { type = "trigger", at = middle, size = { 9, 9 }, sets = "placed" }
    town.step { text = "Get to the road", done = "placed", at = middle }
    town.fact("road_start", points[1])
    town.fact("road_middle", middle)
    town.fact("road_end", points[#points])
    town.fact("courier", town.draw("targets"))
    town.guard(town.main, 2)
  end,

  during = function(mission)
    local state, facts = mission.state, mission.facts
    if not state.escorts then
      if not mission.left("column") then
        mission.clock("column", "The column comes in", WAITING_SECONDS)
      elseif mission.left("column") == 0 then
        march(mission)
        sortie.set("placed")
      end
      return { text = "Lie in wait by the road", at = facts.road_middle, radius = 9 },
        { text = "They come from here", at = facts.road_start }
    end
    local courier = not state.parcel and mission.squad("courier")
    if courier and courier.standing > 0 then
      return chase(mission, courier)
    end
    return mission.carry(courier and courier.soldiers[1].at, "Pick up the case")
  end,
}
