-- Chests pay whoever opens them. This gives every player grenades of their own. They are lent, so
-- that new names bring nothing to hand over.
local supplies = {}

local RESTOCKING_SECONDS = 5
local restocks_at = {} -- by squad

local function lend(squad, goods, saves)
  for item, count in pairs(goods) do
    saves["lent." .. item] = sortie.saved("lent." .. item, squad) + count
  end
  sortie.deal { to = squad, gives = goods, saves = saves }
end

-- For a lesson that can be tried again.
function supplies.top_up(squad, item, count)
  if sortie.items(squad, item) < count and sortie.time() >= (restocks_at[squad] or 0) then
    lend(squad, { [item] = count - sortie.items(squad, item) }, {})
  end
end

function supplies.issue_once(map, goods)
  sortie.on("entered", function(event)
    if sortie.squad(event.squad) and sortie.saved("supplied." .. map, event.squad) == 0 then
      lend(event.squad, goods, { ["supplied." .. map] = 1 })
    end
  end)
end

-- What is lent is the last to be used.
sortie.on("spent", function(event)
  local squad, name = event.squad, "lent." .. event.item
  restocks_at[squad] = sortie.time() + RESTOCKING_SECONDS
  if sortie.squad(squad) and sortie.saved(name, squad) > sortie.items(squad, event.item) then
    sortie.save(name, sortie.items(squad, event.item), squad)
  end
end)

return supplies
