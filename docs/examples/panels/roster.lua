-- A roster: choose a soldier on the left, and rename or rearm them on the right.
local ui = sortie.ui

local NAMES = { "Heron", "Otter", "Flint", "Badger", "Wren", "Moss", "Lynx", "Ember", "Raven", "Birch" }
local WEAPONS = {
  { unit = "rifle", name = "Rifle", price = 20 },
  { unit = "blade", name = "Blade", price = 5 },
}

local function soldiers_of(squad)
  return ui.each(NAMES, function(name, i)
    local saved_name, saved_unit = sortie.saved("name" .. i, squad), sortie.saved("unit" .. i, squad)
    return { name = { "{1}", saved_name ~= 0 and saved_name or name },
      unit = saved_unit ~= 0 and saved_unit or "rifle" }
  end)
end

local function muster(squad)
  sortie.equip(squad, soldiers_of(squad))
end

-- `chosen` and `typed` last for as long as the panel is open.
return function(squad)
  local chosen, typed = 1, ""
  sortie.panel(squad, function()
    local soldiers = soldiers_of(squad)
    local own = soldiers[chosen]
    return { title = "Roster", width = 40, ui.row {
      ui.list { width = 15, height = 17, ui.each(soldiers, function(soldier, i)
        return ui.card { id = "soldier " .. i, selected = i == chosen, run = function() chosen = i end,
          ui.portrait { soldier.name, picture = soldier.unit, width = 2.2 },
          ui.text(soldier.name), ui.icon(soldier.unit) }
      end) },
      ui.column {
        ui.row { ui.portrait { own.name, picture = own.unit, width = 5 },
          ui.text { own.name, large = true } },
        ui.row {
          ui.field { "Name", id = "name", most = 12, run = function(_, text) typed = text end },
          ui.button { "Rename", id = "rename", disabled = typed == "", run = muster,
            deal = { saves = { ["name" .. chosen] = typed } } },
        },
        ui.each(WEAPONS, function(weapon)
          local is_held = weapon.unit == own.unit
          return ui.button { weapon.name, id = weapon.unit, picture = weapon.unit, run = muster,
            selected = is_held, disabled = is_held,
            deal = { takes = { gold = weapon.price }, saves = { ["unit" .. chosen] = weapon.unit } } }
        end),
      },
    } }
  end)
end
