-- Talk to each of the four. The test of panels plays this world.
local debrief, roster, shop = require "debrief", require "roster", require "shop"
local war_map = require "war_map"

local REPORT = { stars = 2, kills = 17, seconds = 263, pay = 60, soldiers = {
  { name = "Heron", kills = 8 }, { name = "Otter", kills = 4 }, { name = "Badger", kills = 2 },
  { name = "Flint", kills = 3, has_fallen = true }, { name = "Wren", kills = 0 } } }

local COUNTERS = {
  ["Quartermaster"] = function(squad) sortie.panel(squad, shop) end,
  ["Sergeant"] = roster,
  ["Clerk"] = function(squad) debrief(squad, REPORT) end,
  ["Officer"] = war_map,
}

sortie.on("interacted", function(event)
  if COUNTERS[event.name] and sortie.squad(event.squad) then
    COUNTERS[event.name](event.squad)
  end
end)

sortie.objective { text = "Draw your pay", at = "Clerk", radius = 1.5 }
sortie.objective { id = "kit", text = "Buy a grenade", at = "Quartermaster", optional = true }
sortie.clock("leave", { text = "Time", seconds = 600 })
sortie.on("gained", function(event)
  if event.item ~= "gold" and event.item ~= "medkit" then
    sortie.objective { id = "kit", text = "Buy a grenade", optional = true, done = true }
  end
end)
