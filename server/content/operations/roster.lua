-- A player's soldiers. Each is saved as "role,name,experience" under soldier1, soldier2 and so on.
local roster = {}

roster.FEWEST, roster.MOST = 5, 7

roster.ROLES = {
  { unit = "rifle", price = 20, about = "Rifle: good at all ranges" },
  { unit = "breacher", price = 60, about = "Shotgun: for the first through a door" },
  { unit = "gunner", price = 80, about = "Machine gun: keeps their heads down" },
  { unit = "marksman", price = 100, about = "Long rifle: outranges all, and pierces armour" },
  { unit = "medic", price = 140, about = "Medic's bag: heals friends between fights" },
  { unit = "shield", price = 120, about = "Shield and pistol: shrugs off light fire" },
  { unit = "blade", price = 60, about = "Blade: fast, silent, and deadly to the stunned" },
}

local RANKS = {
  { title = "Private", from = 0 },
  { title = "Corporal", from = 2 },
  { title = "Sergeant", from = 10, is_veteran = true },
  { title = "Lieutenant", from = 22, is_veteran = true },
  { title = "Captain", from = 40, is_veteran = true },
}

local NAMES = { "Heron", "Otter", "Flint", "Badger", "Wren", "Moss", "Lynx", "Ember", "Raven", "Birch",
  "Pike", "Frost", "Hare", "Thistle", "Falcon", "Slate", "Marten", "Comet", "Bison", "Reed" }

local FIRST_ROLES = { "rifle", "breacher", "rifle", "gunner", "rifle" }

-- From 1, for a private.
function roster.rank(soldier)
  local rank = 1
  while RANKS[rank + 1] and soldier.experience >= RANKS[rank + 1].from do
    rank = rank + 1
  end
  return rank
end

function roster.title(soldier)
  return RANKS[roster.rank(soldier)].title
end

-- Adds one whose name the others lack.
function roster.enlist(soldiers, role)
  local taken = {}
  for _, soldier in ipairs(soldiers) do
    taken[soldier.name] = true
  end
  local first = math.random(#NAMES)
  while taken[NAMES[first]] do
    first = first % #NAMES + 1
  end
  table.insert(soldiers, { role = role, name = NAMES[first], experience = 0 })
end

-- A player who has none saved gets a new squad.
function roster.load(squad)
  local soldiers = {}
  for i = 1, roster.MOST do
    local saved = sortie.saved("soldier" .. i, squad)
    if saved ~= 0 then
      local parts = saved:split(",")
      table.insert(soldiers, { role = parts[1], name = parts[2], experience = tonumber(parts[3]) })
    end
  end
  for i = #soldiers + 1, #soldiers == 0 and #FIRST_ROLES or 0 do
    roster.enlist(soldiers, FIRST_ROLES[i])
  end
  return soldiers
end

-- For a deal's `saves`.
function roster.values(soldiers)
  local values = {}
  for i = 1, roster.MOST do
    local soldier = soldiers[i]
    values["soldier" .. i] = soldier and table.concat({ soldier.role, soldier.name, soldier.experience },
      ",") or 0
  end
  return values
end

-- Puts the saved soldiers on the map, unhurt.
function roster.muster(squad)
  local recruits = {}
  for i, soldier in ipairs(roster.load(squad)) do
    recruits[i] = {
      unit = soldier.role .. (RANKS[roster.rank(soldier)].is_veteran and "_veteran" or ""),
      name = { "{1} {2}", { roster.title(soldier) }, { soldier.name } },
    }
  end
  sortie.equip(squad, recruits)
end

return roster
