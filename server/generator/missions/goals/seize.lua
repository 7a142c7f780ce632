local stars = require "missions.stars"

local BURNING_SECONDS = 70
local UNSEEN_BONUS = 100 -- percent

return {
  title = "Seize their papers",
  about = "Crack the safe and get out. It pays double with no alarm. If there is one, they burn the papers.",
  way_out = "Carry the papers to a way out",
  won = "You have their papers.",
  stars = { stars.unseen, stars.hushed },

  write = function(town)
    local room = town.room { strong = true, locked = true }
    local safe = town.thing(room, { type = "safe", name = "safe", use_time = 6, sets = "seized",
      text = "You have the papers." })
    town.lock_with_key(room)
    town.step { text = "Crack the safe", done = "seized", room = room, object = safe }
    town.guard(town.main, 4)
    town.cameras(3)
  end,

  during = function(mission)
    if sortie.flag("seized") then
      mission.clock("burning")
      return mission.carry(sortie.object("safe").at, "Pick up the papers")
    elseif mission.state.alarm and not mission.left("burning") then
      mission.clock("burning", "The papers burn in", BURNING_SECONDS)
    elseif mission.left("burning") == 0 then
      mission.fail "They have burnt the papers."
    end
  end,

  bonus = function(mission) return mission.state.alarm and 0 or UNSEEN_BONUS end,
}
