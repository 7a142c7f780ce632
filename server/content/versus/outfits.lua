-- The squads that a player can choose from. The kit is made up each round, and after each wipe.
--- gives: medkit, frag, flash, smoke
local sides = require "sides"
local outfits = {}

local ITEMS = { "medkit", "frag", "flash", "smoke" }

local OUTFITS = {
  { about = "Line: rifles, a shotgun and a machine gun; a little of everything",
    soldiers = { "rifle", "breacher", "rifle", "gunner", "rifle" }, medkit = 1, frag = 1, flash = 1 },
  { about = "Assault: shotguns behind a shield; flashes and smoke",
    soldiers = { "shield", "breacher", "breacher", "breacher", "rifle" }, flash = 2, smoke = 1 },
  { about = "Garrison: machine guns and a medic; medkits",
    soldiers = { "shield", "gunner", "gunner", "gunner", "medic" }, medkit = 2 },
  { about = "Hunters: two marksmen and two rifles; frags",
    soldiers = { "rifle", "rifle", "marksman", "marksman" }, frag = 2 },
  { about = "Scouts: four fast blades and a shotgun; smoke and a flash",
    soldiers = { "blade", "blade", "blade", "blade", "breacher" }, smoke = 2, flash = 1 },
}

local guests_choices = {} -- by squad, since nothing is saved for them

local function outfit_of(squad)
  return OUTFITS[guests_choices[squad] or sortie.saved("outfit", squad)] or OUTFITS[1]
end

function outfits.restock(squad)
  local deal = { to = squad, gives = {}, takes = {} }
  for _, item in ipairs(ITEMS) do
    local lacking = (outfit_of(squad)[item] or 0) - sortie.items(squad, item)
    deal[lacking > 0 and "gives" or "takes"][item] = math.abs(lacking)
  end
  sortie.deal(deal)
end

function outfits.issue(squad)
  sortie.equip(squad, outfit_of(squad).soldiers)
  outfits.restock(squad)
end

function outfits.offer(squad)
  local answers = {}
  for number, outfit in ipairs(OUTFITS) do
    answers[number] = { text = outfit.about, run = function()
      if sortie.squad(squad).guest then
        guests_choices[squad] = number
      else
        sortie.save("outfit", number, squad)
      end
      if sides.is_at_home(squad) then
        outfits.issue(squad)
      end
    end }
  end
  sortie.menu(squad, { speaker = "Armourer", answers = answers,
    text = { "You fight for the {1}. Which squad will you lead? Come back to change it.",
      { "team." .. sides.of(squad) } } })
end

sortie.on("left", function(event) guests_choices[event.squad] = nil end)

return outfits
