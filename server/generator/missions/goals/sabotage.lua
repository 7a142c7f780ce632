local stars = require "missions.stars"

local FUSE_SECONDS = 50

return {
  title = "Sabotage both generators",
  about = "Either one alone resets itself. One squad has 45 s between them; two squads have only 8.",
  way_out = "Get out before it all goes up",
  won = "Both generators are wrecked.",
  stars = { stars.by("Set both within {1} s", 70, function(mission) return mission.left("fuse") end),
    stars.within(100) },

  write = function(town)
    for i, house in ipairs { town.annex(), town.main } do
      local room, name = town.room { house = house, downstairs = true }, "generator" .. i
      local generator = town.thing(room, { type = "generator", name = name, style = "console", use_time = 3,
        sets = name })
      town.post(room, "guards")
      town.step { text = i == 1 and "Sabotage the generator in the outbuilding"
        or "Sabotage the generator in the main building", done = name, room = room, object = generator,
        beside = i == 1 }
    end
  end,

  during = function(mission)
    if not mission.left("fuse") and mission.at_once("generator1", "generator2") then
      mission.clock("fuse", "It all goes up in", FUSE_SECONDS)
      mission.raise_alarm()
    elseif mission.left("fuse") == 0 and not mission.left("leaving") then
      mission.fail "You did not get clear in time."
    end
  end,
}
