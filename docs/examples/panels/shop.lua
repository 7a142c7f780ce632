-- A shop with figures. What a player cannot afford is greyed by itself.
local ui = sortie.ui

local SHELVES = {
  { title = "Grenades",
    { item = "frag", name = "Frag", about = "Breaks armour and doors", price = 20, power = 9, reach = 5 },
    { item = "flash", name = "Flash", about = "Stuns a room", price = 10, power = 1, reach = 8 },
    { item = "smoke", name = "Smoke", about = "Blinds snipers", price = 10, power = 0, reach = 7 } },
  { title = "Medicine",
    { item = "medkit", name = "Medkit", about = "Heals the squad", price = 25, power = 6, reach = 10 } },
}

local function show_ware(squad, ware)
  return ui.card {
    ui.icon { ware.item, width = 2.2 },
    ui.column { ware.name, ui.text { ware.about, small = true } },
    ui.bar { "Power", value = ware.power, most = 10, width = 4.5, colour = "orange" },
    ui.bar { "Reach", value = ware.reach, most = 10, width = 4.5 },
    ui.text { "×{1}", sortie.items(squad, ware.item), width = 2.2, right = true },
    ui.button { "Buy", id = ware.item,
      deal = { takes = { gold = ware.price }, gives = { [ware.item] = 1 } } },
  }
end

return function(squad)
  return {
    title = "Quartermaster", width = 42,
    ui.row {
      ui.portrait "Quartermaster",
      "No credit, and no refunds.",
      ui.figure { "Gold", value = sortie.items(squad, "gold"), width = 6, colour = "yellow" },
    },
    ui.tabs(ui.each(SHELVES, function(shelf)
      return ui.tab { title = shelf.title,
        ui.each(shelf, function(ware) return show_ware(squad, ware) end) }
    end)),
  }
end
