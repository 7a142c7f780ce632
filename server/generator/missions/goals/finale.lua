local stars = require "missions.stars"

local FUSE_SECONDS = 75
local WAVE_SECONDS = 20

return {
  title = "End the war",
  about = "Two locks, opened together, let you at the warlord. Put him down, blow his magazine, and get out.",
  way_out = "Get out before it all goes up",
  won = "The warlord is down, and the war is over.",
  is_rare = true,
  stars = { stars.shock(10), stars.unhurt },

  write = function(town)
    local lair = town.room { strong = true, locked = true }
    lair.is_sealed = true
    town.lock(lair, "lock1 & lock2", "Sealed. Its two locks must be opened together.")
    for i, text in ipairs { "Open the first lock", "Open the second lock" } do
      local room = town.room { house = i == 1 and town.annex() or nil, downstairs = true }
      local lock = town.thing(room, { type = "lock", name = "lock" .. i, style = "console", use_time = 3,
        sets = "lock" .. i })
      town.post(room, "guards")
      town.step { text = text, done = lock.sets, room = room, object = lock, beside = i == 1 }
    end
    local warlord = town.post(lair, "bosses")
    town.step { text = "Put down the warlord", done = warlord.sets, room = lair, object = warlord }
    local magazine = town.thing(lair, { type = "bomb", name = "magazine", use_time = 4, sets = "lit",
      requires = warlord.sets, locked = "Deal with the warlord first." })
    town.step { text = "Blow the magazine", done = "lit", room = lair, object = magazine }
    town.guard(town.main, 5)
    town.cameras(2)
  end,

  during = function(mission, is_lit)
    mission.at_once("lock1", "lock2")
    if is_lit and not mission.left("fuse") then
      mission.clock("fuse", "It all goes up in", FUSE_SECONDS)
      mission.raise_alarm()
    elseif mission.left("fuse") == 0 and not mission.left("leaving") then
      mission.fail "You did not get clear in time."
    end
    local left = mission.left("fuse")
    if left and left > 0 and (FUSE_SECONDS - left) % WAVE_SECONDS == 0 then
      mission.attack(mission.facts.door)
    end
  end,
}
