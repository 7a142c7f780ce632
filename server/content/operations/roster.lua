-- A player's soldiers, saved as `soldiers`. Each has a name, a role, experience, kills, perks and
-- wounds; `is_raw` if it is new in a dead one's place; and, while it is a captive, `held`.
local gear = require "gear"
local roster = {}

roster.MOST = 7
roster.WORST_WOUNDS, roster.PERCENT_A_WOUND = 2, 15

-- `health` is in percent. A perk `adds` to its soldier's figures, or `carries` more for the squad.
roster.RANKS = {
  { title = "Private", from = 0, health = 100, perks = {} },
  { title = "Corporal", from = 2, health = 110, perks = {
    { id = "tough", title = "Tough", about = "Twenty more health", adds = { hp = 20 } },
    { id = "quick", title = "Quick", about = "Moves faster", adds = { speed = 0.5 } } } },
  { title = "Sergeant", from = 10, health = 125, perks = {
    { id = "owl", title = "Night eyes", about = "Sees twice as far in the dark", adds = { dark_sight = 4 } },
    { id = "aid", title = "First aid", about = "Heals friends between fights", adds = { heals = 1 } } } },
  { title = "Lieutenant", from = 22, health = 130, perks = {
    { id = "plated", title = "Plated", about = "Every hit does 1 less", adds = { armour = 1 } },
    { id = "mule", title = "Pack mule", about = "Is issued a flash and a frag",
      carries = { flash = 1, frag = 1 } } } },
  { title = "Captain", from = 40, health = 135, perks = {
    { id = "hardy", title = "Hardy", about = "Takes no wounds home" },
    { id = "mentor", title = "Mentor", about = "The squad learns faster" } } },
}

local NAMES = { "Heron", "Otter", "Flint", "Badger", "Wren", "Moss", "Lynx", "Ember", "Raven", "Birch",
  "Pike", "Frost", "Hare", "Thistle", "Falcon", "Slate", "Marten", "Comet", "Bison", "Reed" }

local FIRST_ROLES = { "rifle", "breacher", "rifle", "gunner", "rifle" } -- as in units.json

-- From 1, for a private.
function roster.rank(soldier)
  local rank = 1
  while roster.RANKS[rank + 1] and soldier.experience >= roster.RANKS[rank + 1].from do
    rank = rank + 1
  end
  return rank
end

function roster.full_name(soldier)
  return { "{1} {2}", { roster.RANKS[roster.rank(soldier)].title }, { soldier.name } }
end

function roster.new_soldier(name, role, wounds)
  return { name = name, role = role, experience = 0, kills = 0, perks = {}, wounds = wounds or 0 }
end

-- One whose name the others lack.
function roster.recruit(soldiers, role, wounds)
  local taken = {}
  for _, soldier in ipairs(soldiers) do
    taken[soldier.name] = true
  end
  local first = math.random(#NAMES)
  while taken[NAMES[first]] do
    first = first % #NAMES + 1
  end
  return roster.new_soldier(NAMES[first], role, wounds)
end

function roster.first_squad()
  local soldiers = {}
  for place, role in ipairs(FIRST_ROLES) do
    soldiers[place] = roster.recruit(soldiers, role)
  end
  return soldiers
end

-- Nil for a player who has none. A rescue frees all captives, whether or not their players are there
-- for it, so `held` is how many rescues there had been.
function roster.load(squad)
  local soldiers = sortie.saved("soldiers", squad)
  if soldiers == 0 then
    return nil
  end
  for _, soldier in ipairs(soldiers) do
    if soldier.held and soldier.held < sortie.saved("rescues") then
      soldier.held = nil
    end
  end
  return soldiers
end

-- Who goes on a mission in that soldier's place. A stand-in is no fitter than the worst wounded, so
-- that nobody is better off for leaving one behind.
function roster.serving(soldier)
  return soldier.held and roster.new_soldier("Stand-in", soldier.role, roster.WORST_WOUNDS) or soldier
end

-- The perks that it has, and those of the first rank at which it has yet to choose.
function roster.perks(soldier)
  local taken, offered = {}, nil
  for rank = 2, roster.rank(soldier) do
    local perks, before = roster.RANKS[rank].perks, #taken
    for _, perk in ipairs(perks) do
      taken[#taken + 1] = soldier.perks[perk.id] and perk or nil
    end
    offered = offered or #taken == before and perks or nil
  end
  return taken, offered
end

function roster.has_a_choice(soldier)
  return not soldier.held and select(2, roster.perks(soldier)) ~= nil
end

-- The place of the first who has, or nil.
function roster.first_to_promote(soldiers)
  for place, soldier in ipairs(soldiers) do
    if roster.has_a_choice(soldier) then
      return place
    end
  end
end

-- Its unit's figures as rank, perks and wounds leave them. A wound lowers its full health, so that
-- the first medkit does not undo it.
function roster.figures(soldier)
  local figures = sortie.unit(soldier.role)
  figures.hp = figures.hp * roster.RANKS[roster.rank(soldier)].health // 100
  for _, perk in ipairs((roster.perks(soldier))) do
    for figure, amount in pairs(perk.adds or {}) do
      figures[figure] = figures[figure] + amount
    end
  end
  figures.hp = figures.hp * (100 - roster.PERCENT_A_WOUND * soldier.wounds) // 100
  return figures
end

-- What the squad is lent for a mission, by item.
function roster.issue(soldiers, percent)
  local issue = {}
  for _, kit in ipairs(gear.KIT) do
    issue[kit.item] = kit.issued > 0 and kit.issued * percent // 100 or nil
  end
  for _, soldier in ipairs(soldiers) do
    for _, perk in ipairs((roster.perks(roster.serving(soldier)))) do
      for item, count in pairs(perk.carries or {}) do
        issue[item] = issue[item] + count
      end
    end
  end
  return issue
end

-- Puts the saved soldiers on the map in place of those who are there.
function roster.muster(squad)
  local soldiers, recruits = roster.load(squad), {}
  for place, soldier in ipairs(soldiers) do
    soldiers[place] = roster.serving(soldier)
    recruits[place] = { unit = soldier.role, name = roster.full_name(soldiers[place]) }
  end
  sortie.equip(squad, recruits)
  for place, body in ipairs(sortie.squad(squad).soldiers) do
    local usual, changes = sortie.unit(body.unit), {}
    for figure, value in pairs(roster.figures(soldiers[place])) do
      changes[figure] = value ~= usual[figure] and value or nil
    end
    if next(changes) then
      pcall(sortie.modify, body.id, changes) -- past a map's limit of sorts, they are plain soldiers
    end
  end
end

-- For one who rejoins a mission, whose soldiers have kept all else.
function roster.call_the_roll(squad)
  local soldiers = roster.load(squad)
  for place, body in ipairs(sortie.squad(squad).soldiers) do
    sortie.modify(body.id, { name = roster.full_name(roster.serving(soldiers[place])) })
  end
end

return roster
