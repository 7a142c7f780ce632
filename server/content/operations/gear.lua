-- What the base has to offer, and after how many wins. The figures are in units.json.
local gear = {}

gear.ROLES = {
  { unit = "rifle", price = 0, wins = 0, about = "Good at all ranges" },
  { unit = "commando", price = 0, wins = 0, about = "Weaker, but hardly heard" },
  { unit = "blade", price = 0, wins = 0, about = "Fast, and silent" },
  { unit = "breacher", price = 60, wins = 0, about = "First through a door" },
  { unit = "gunner", price = 80, wins = 1, about = "Keeps their heads down" },
  { unit = "medic", price = 140, wins = 2, about = "Heals between fights" },
  { unit = "marksman", price = 100, wins = 3, about = "Pierces armour" },
  { unit = "shield", price = 120, wins = 5, about = "Shrugs off light fire" },
  { unit = "trooper", price = 220, wins = 7, about = "Fires heavy bursts" },
  { unit = "stalker", price = 260, wins = 10, about = "Quiet from afar" },
}

gear.KIT = {
  { item = "medkit", price = 25, wins = 0, issued = 4, about = "Heals all who are standing" },
  { item = "flash", price = 10, wins = 0, issued = 12, about = "Stuns a room" },
  { item = "smoke", price = 10, wins = 0, issued = 2, about = "Blinds snipers and machine guns" },
  { item = "charge", price = 25, wins = 0, issued = 2, about = "Opens a lock or a weak wall" },
  { item = "frag", price = 20, wins = 0, issued = 2, about = "Breaks armour and doors" },
  { item = "thunderflash", price = 25, wins = 4, issued = 0, about = "Stuns a hall, and for longer" },
  { item = "satchel", price = 50, wins = 8, issued = 0, about = "Clears a room. Stand well back" },
}

function gear.is_unlocked(ware)
  return sortie.saved("won") >= ware.wins
end

-- The name of what that win unlocks, if it does.
function gear.unlocked_by(wins)
  for _, wares in ipairs { gear.ROLES, gear.KIT } do
    for _, ware in ipairs(wares) do
      if ware.wins == wins then
        return ware.unit and "unit." .. ware.unit or "item." .. ware.item
      end
    end
  end
end

return gear
