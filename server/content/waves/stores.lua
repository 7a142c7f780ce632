-- The quartermaster's shop. Soldiers, defences and repairs are sold only between waves.
local company = require "company"
local defences = require "defences"
local game = require "game"
local stores = {}
local ui = sortie.ui

local MOST_SOLDIERS = 9
local ARMOUR_PRICE = 180
local REPAIR, REPAIR_PRICE = 25, 30

-- The figures are those of units.json.
local KIT = {
  { item = "medkit", price = 25, about = "Heals the whole squad", { "Heals", 110 } },
  { item = "frag", price = 15, about = "For crowds and armour", { "Damage", 170 } },
  { item = "flash", price = 10, about = "Stuns all who see it", { "Seconds", 7 } },
  { item = "smoke", price = 5, about = "Blinds snipers and machine guns", { "Seconds", 12 } },
}

local DEFENCES = {
  { item = "barricade", price = 10, about = "Bars the way, and is cover to shoot over",
    { "Health", defences.KINDS.barricade.hp } },
  { item = "mine", price = 15, about = "Hidden, and harmless to friends", { "Damage", 170 } },
  { item = "turret", price = 100, about = "A machine gun that needs nobody",
    { "Health", defences.KINDS.turret.hp } },
  { item = "floodlight", price = 10, about = "Shows who comes out of the dark", is_for_night = true,
    { "Range", defences.KINDS.floodlight.light } },
}

local ROLES = {
  { unit = "breacher", price = 70, about = "For those who rush you", hp = 180, damage = 35, range = 5 },
  { unit = "gunner", price = 90, about = "Keeps their heads down", hp = 160, damage = 25, range = 8.5 },
  { unit = "marksman", price = 110, about = "Pierces armour", hp = 120, damage = 24, range = 14 },
  { unit = "medic", price = 80, about = "Heals friends in every lull", hp = 140, damage = 15, range = 6 },
  { unit = "shield", price = 70, about = "Shrugs off light fire", hp = 220, damage = 13, range = 6 },
  { unit = "blade", price = 70, about = "Fast, and pierces armour", hp = 150, damage = 88, range = 0.45 },
}

local function describe(name, about)
  return ui.column { name, ui.text { about, small = true } }
end

local function show_ware(squad, ware, is_sold)
  return ui.card {
    ui.icon { ware.item, width = 2.2 },
    describe("item." .. ware.item, ware.about),
    ui.figure { ware[1][1], value = ware[1][2], width = 5.5 },
    ui.text { "×{1}", sortie.items(squad, ware.item), width = 2.2, right = true },
    ui.button { "Buy", id = ware.item, disabled = not is_sold, width = 8,
      deal = { takes = { gold = ware.price }, gives = { [ware.item] = 1 } } },
  }
end

local function show_defences(squad, is_break)
  local is_night, mending = sortie.objects("dark")[1], math.min(REPAIR, 100 - game.radio())
  return ui.tab { title = "Defences",
    ui.text { "To build one, press I and click the ground. Right-click it to take it down.", small = true },
    ui.list {
      ui.each(DEFENCES, function(ware)
        return (is_night or not ware.is_for_night) and show_ware(squad, ware, is_break)
      end),
      ui.card {
        ui.bar { "Radio", value = game.radio(), most = 100, colour = "green" },
        ui.button { "Mend by {1}%", REPAIR, id = "mend", disabled = not is_break or mending == 0,
          deal = { takes = { gold = REPAIR_PRICE }, world_adds = { damage = -mending } },
          run = function() sortie.refresh() end },
      },
    },
  }
end

local function muster_if_there_is_time(squad)
  if not sortie.state.fight then
    company.muster(squad)
  end
end

local function show_role(role, is_sold)
  return ui.card {
    ui.icon { role.unit, width = 2.2 },
    describe("unit." .. role.unit, role.about),
    ui.bar { "Health", value = role.hp, most = 220, width = 4.6, colour = "green" },
    ui.bar { "Damage", value = role.damage, most = 88, width = 4.6, colour = "orange" },
    ui.bar { "Range", value = role.range, most = 14, width = 4.6 },
    ui.button { "Hire", id = role.unit, disabled = not is_sold, width = 8, run = muster_if_there_is_time,
      deal = { takes = { gold = role.price }, adds = { [role.unit] = 1 } } },
  }
end

local function show_soldiers(squad, is_break)
  local count = #company.soldiers_of(squad)
  return ui.tab { title = "Soldiers",
    ui.text { "You have {1} soldiers, and may have {2}.", count, MOST_SOLDIERS, small = true },
    ui.list {
      ui.each(ROLES, function(role) return show_role(role, is_break and count < MOST_SOLDIERS) end),
      ui.card {
        describe("Body armour", "For the whole squad: a quarter more health, and 1 less from each hit"),
        ui.button { "Buy", id = "armour", disabled = not is_break or sortie.saved("armour", squad) > 0,
          width = 8, deal = { takes = { gold = ARMOUR_PRICE }, saves = { armour = 1 } },
          run = muster_if_there_is_time },
      },
    },
  }
end

function stores.show(squad)
  local is_break, debt = not sortie.state.fight, sortie.saved("debt", squad)
  return {
    title = "Quartermaster", width = 44,
    ui.row {
      ui.portrait "Quartermaster",
      ui.text { not is_break and "Only kit, while they are at the gates."
        or debt > 0 and { "Your kit is on loan: {1} gold of your first pay goes for it.", debt }
        or "What you do not use, you keep for the next wave." },
      ui.figure { "Gold", value = sortie.items(squad, "gold"), width = 6, colour = "yellow" },
    },
    ui.tabs {
      show_defences(squad, is_break),
      ui.tab { title = "Kit", ui.list(ui.each(KIT, function(ware) return show_ware(squad, ware, true) end)) },
      show_soldiers(squad, is_break),
    },
  }
end

return stores
