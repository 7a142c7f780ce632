-- Reads what release 0.2 saved: a soldier or a result as text with commas, and no war.
local roster = require "roster"
local upgrade = {}

-- A mission that was under way is forgotten, at no cost to anyone.
function upgrade.world()
  if sortie.flag("on") then
    sortie.deal { clears = "on", world_saves = { squads = 0 } }
  end
end

-- The deal that brings the player up to date, and pays for any win that they had not come back
-- from. Nil if they never played it.
function upgrade.player(squad)
  local result = sortie.saved("result" .. sortie.saved("run", squad))
  local pay, lessons = table.unpack(type(result) == "string" and result:split(",") or { "0", "0" })
  local saves, percent = { soldiers = {}, run = 0 }, 100
  for place = 1, roster.MOST do
    local text = sortie.saved("soldier" .. place, squad)
    if text ~= 0 then
      local role, name, experience = table.unpack(text:split(","))
      local soldier = roster.new_soldier(name, role)
      soldier.experience = tonumber(experience)
      percent = percent + 2 * (roster.rank(soldier) - 1)
      if pay ~= "0" then
        local kills = sortie.saved("kills" .. place, squad)
        soldier.experience = soldier.experience + tonumber(lessons) + kills // 3
      end
      table.insert(saves.soldiers, soldier)
    end
    saves["soldier" .. place], saves["kills" .. place] = 0, 0
  end
  return saves.soldiers[1] and { to = squad, saves = saves,
    gives = { gold = tonumber(pay) * percent // 100 }, adds = { missions = pay ~= "0" and 1 or 0 } }
end

return upgrade
