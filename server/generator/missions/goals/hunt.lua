local stars = require "missions.stars"

local MEETING_SECONDS = 150 -- after which he leaves anyway
local PACKING_SECONDS = 10 -- from when he knows
local SPEED = 2.6

local function is_down(mission)
  return mission.squad("target") == nil or mission.squad("target").standing == 0
end

local function flee(mission, target)
  local state = mission.state
  if not state.bolthole then
    state.bolthole = mission.far_exits()[1]
    mission.clock("target")
    sortie.modify(target.soldiers[1].id, { speed = SPEED })
    sortie.announce "He is running. Cut him off."
  end
  if state.time % 3 == 0 or not state.has_run then
    state.has_run = true
    sortie.order(target.number, { order = "move", to = state.bolthole })
  end
  if mission.distance(target.at, state.bolthole) < 2 then
    mission.fail "He has got away."
  end
  return { text = "Stop him", at = target.at }, { text = "He is making for here", at = state.bolthole }
end

return {
  title = "Hunt their paymaster",
  about = "He runs for the farthest way out as soon as he knows. Be quick, be quiet, or be waiting there.",
  way_out = "Get to a way out",
  won = "Their paymaster is down.",
  stars = { stars.by("Put him down within {1} s", 40, is_down), stars.within(65) },

  write = function(town)
    local room = town.room { downstairs = true }
    local target = town.post(room, "targets", { name = "target" })
    town.post(room, "guards")
    town.step { text = "Find their paymaster, and put him down", done = target.sets, room = room,
      object = target }
  end,

  during = function(mission)
    local state, target = mission.state, mission.squad("target")
    if is_down(mission) then
      return mission.clock("target")
    elseif state.bolthole or mission.left("target") == 0 then
      return flee(mission, target)
    elseif not mission.left("target") then
      mission.clock("target", "He leaves in", MEETING_SECONDS)
    elseif (state.alarm or target.mood == "fighting") and mission.left("target") > PACKING_SECONDS then
      mission.clock("target", "He runs in", PACKING_SECONDS)
    end
  end,
}
