-- What players build. Each is an item until it is placed, and then an object.
local company = require "company"
local game = require "game"
local defences = {}

local SUPPLIES = "barricade:4, mine:2, gold:60"
local DISMANTLING_SECONDS = 2

defences.KINDS = {
  barricade = { cover = true, hp = 500, use_time = DISMANTLING_SECONDS },
  mine = { hidden = true, sight = 1.2, weapon = "frag" },
  turret = { solid = true, hp = 300, sight = 8.5, weapon = "machine_gun", use_time = DISMANTLING_SECONDS },
  floodlight = { light = 7, hp = 60 },
}

local function build(kind, at, builder)
  local object = { type = kind, at = at, team = 0, builder = builder }
  for property, value in pairs(defences.KINDS[kind]) do
    object[property] = value
  end
  sortie.create(object)
end

function defences.mend()
  for kind, properties in pairs(defences.KINDS) do
    for _, object in ipairs(properties.hp and sortie.objects(kind) or {}) do
      if object.hp < object.max_hp then
        sortie.change(object.id, { hp = properties.hp })
      end
    end
  end
end

-- The supplies are the game's and not each player's, so more names find no more of them.
function defences.begin_game()
  if game.wave() == 1 then
    sortie.create { type = "pickup", name = "Supplies", at = "dump", loot = SUPPLIES }
  end
  for _, side in ipairs(game.SIDES) do
    if sortie.flag("fort/sentry_" .. side) then -- a save of 0.2 has these for the guns that were bought
      build("turret", side .. " gate")
      sortie.clear("fort/sentry_" .. side)
    end
  end
end

sortie.on("used", function(event)
  build(event.item, event.at, sortie.squad(event.squad) and company.name_of(event.squad))
end)

-- Anyone can take one down, so that nobody is walled in, but it goes back to whoever built it.
sortie.on("interacted", function(event)
  local object = defences.KINDS[event.object or ""] and sortie.object(event.id)
  if object and defences.KINDS[event.object].use_time and sortie.squad(event.squad) then
    sortie.destroy(object.id)
    company.owe(object.properties.builder or company.name_of(event.squad), object.type, 1)
  end
end)

return defences
