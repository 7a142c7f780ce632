-- The drill house: nobody runs out of grenades here, and they are told how the breach went.
--- gives: frag, flash
local supplies = require "supplies"

local STOCK = 2

local was_flashed = false

sortie.every(1, function()
  for _, squad in ipairs(sortie.players()) do
    supplies.top_up(squad, "frag", STOCK)
    supplies.top_up(squad, "flash", STOCK)
  end
end)

sortie.on("door", function(event)
  if event.blown and event.name == "barred" then
    sortie.announce("Good. A frag does the same to whoever is behind cover or in armour.")
  end
end)

sortie.on("blast", function(event)
  was_flashed = was_flashed or event.item == "flash"
    and sortie.count { unit = "dummy", near = event.at, within = 4 } > 0
end)

if not sortie.flag("breached") then
  sortie.when("breached", function()
    sortie.announce(was_flashed and "That is how it is done: the stunned cannot shoot back."
      or "That was only paint. With real guns behind a door, throw a flash first.")
    for _, squad in ipairs(sortie.players()) do
      sortie.heal(squad)
    end
  end)
end
