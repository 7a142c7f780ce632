-- The squads that a player can choose from, and their kits. Friends can share those out as they
-- like, but a team never holds more than its players' kits come to.
local sides = require "sides"
local outfits = {}

local ITEMS = { "medkit", "frag", "flash", "smoke", "charge" }

local OUTFITS = {
  { about = "Line: rifles, a shotgun and a machine gun; a little of everything",
    soldiers = { "rifle", "breacher", "rifle", "gunner", "rifle" }, medkit = 1, frag = 1, flash = 1 },
  { about = "Assault: shotguns behind a shield; flashes, smoke and a charge",
    soldiers = { "shield", "breacher", "breacher", "breacher", "rifle" }, flash = 2, smoke = 1, charge = 1 },
  { about = "Garrison: machine guns and a medic; medkits",
    soldiers = { "shield", "gunner", "gunner", "gunner", "medic" }, medkit = 2 },
  { about = "Hunters: two marksmen and two rifles; frags",
    soldiers = { "rifle", "rifle", "marksman", "marksman" }, frag = 2 },
  { about = "Scouts: four fast blades and a shotgun; smoke and a flash",
    soldiers = { "blade", "blade", "blade", "blade", "breacher" }, smoke = 2, flash = 1 },
}

local guests = {} -- by squad, since nothing is saved for them

-- A player's `outfit` is the one that they have asked for, and `issued` the one that they have.
local function recall(squad, name)
  return math.max(1, guests[squad] and guests[squad][name] or sortie.saved(name, squad))
end

local function remember(squad, name, number)
  if sortie.squad(squad).guest then
    guests[squad] = guests[squad] or {}
    guests[squad][name] = number
  else
    sortie.save(name, number, squad)
  end
end

local function surplus(squad, item)
  return sortie.items(squad, item) - (OUTFITS[recall(squad, "issued")][item] or 0)
end

-- By item. It is negative for one of which they are short.
local function surplus_of(squads)
  local sums = {}
  for _, squad in ipairs(squads) do
    local outfit = OUTFITS[recall(squad, "issued")]
    for _, item in ipairs(ITEMS) do
      sums[item] = (sums[item] or 0) + sortie.items(squad, item) - (outfit[item] or 0)
    end
  end
  return sums
end

-- What was given to a friend who still has it is not made up.
local function restock(squad)
  local team, gives = surplus_of(sides.players(sides.of(squad))), {}
  for _, item in ipairs(ITEMS) do
    gives[item] = math.max(0, math.min(-surplus(squad, item), -team[item]))
  end
  sortie.give(squad, gives)
end

-- What a player has given away goes when they do.
local function take_back_surplus(squads)
  for item, excess in pairs(surplus_of(squads)) do
    for _, squad in ipairs(excess > 0 and squads or {}) do
      local count = math.min(excess, surplus(squad, item))
      if count > 0 and sortie.take(squad, { [item] = count }) then
        excess = excess - count
      end
    end
  end
end

-- False if the old kit cannot be handed in just now.
local function change_outfit(squad)
  local number, takes = recall(squad, "outfit"), {}
  for _, item in ipairs(ITEMS) do
    takes[item] = math.max(0, sortie.items(squad, item) - (OUTFITS[number][item] or 0))
  end
  if not (sortie.squad(squad).guest or sortie.take(squad, takes)) then
    return false
  end
  remember(squad, "issued", number)
  return true
end

-- Fresh soldiers and a whole kit.
function outfits.issue(squad)
  if recall(squad, "outfit") ~= recall(squad, "issued") then
    change_outfit(squad)
  end
  sortie.equip(squad, OUTFITS[recall(squad, "issued")].soldiers)
  sortie.after(0, function() return sortie.squad(squad) and restock(squad) end) -- a crowd's take turns
end

-- Or changing would heal it, or fill its pockets.
local function is_untouched(squad)
  local found = sortie.squad(squad)
  for _, soldier in ipairs(found.soldiers) do
    if soldier.hp < soldier.max_hp then
      return false
    end
  end
  for _, item in ipairs(found.guest and {} or ITEMS) do
    if surplus(squad, item) < 0 then
      return false
    end
  end
  return true
end

local function grant_wish(squad, is_readying)
  if recall(squad, "outfit") ~= recall(squad, "issued") and sides.is_at_home(squad)
    and (is_readying or is_untouched(squad)) and change_outfit(squad) then
    outfits.issue(squad)
  end
end

function outfits.keep_order(is_readying)
  for _, team in ipairs(sides.TEAMS) do
    take_back_surplus(sides.players(team))
  end
  for _, squad in ipairs(sortie.players()) do
    grant_wish(squad, is_readying)
  end
end

function outfits.offer(squad)
  local answers = {}
  for number, outfit in ipairs(OUTFITS) do
    answers[number] = { text = outfit.about, run = function()
      remember(squad, "outfit", number)
      grant_wish(squad, sortie.state.phase == "readying")
      if number ~= recall(squad, "issued") and sortie.state.phase == "round" then
        sortie.announce("You will have that squad when you next start from here.", { squad = squad })
      end
    end }
  end
  sortie.menu(squad, { speaker = "Armourer", answers = answers,
    text = { "You fight for the {1}. Which squad will you lead? Come back to change it.",
      { "team." .. sides.of(squad) } } })
end

sortie.on("wiped", function(event)
  if event.player and sortie.squad(event.squad) then
    restock(event.squad)
  end
end)

sortie.on("left", function(event) guests[event.squad] = nil end)

return outfits
