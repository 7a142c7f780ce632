-- The roster: pick a soldier on the left, and promote, treat or rearm them on the right.
local gear = require "gear"
local region = require "region"
local roster = require "roster"
local ui = sortie.ui

local RECRUIT_PRICE, PRICE_A_WOUND = 150, 20
local WOUNDS = { "Wounded", "Badly wounded" }
local MOST_HEALTH, MOST_DAMAGE, MOST_RANGE, MOST_NOISE = 320, 90, 14, 12 -- for the bars

local function condition_of(soldier)
  return soldier.held and "Captured" or soldier.is_raw and "Raw recruit" or WOUNDS[soldier.wounds]
end

-- Makes a button or a card buy a change to the soldier at that place.
local function offering(widget, squad, place, price, change)
  local soldiers = roster.load(squad)
  change(soldiers[place], soldiers)
  widget.deal = { takes = price > 0 and { gold = price } or nil, saves = { soldiers = soldiers } }
  widget.run = roster.muster
  return widget
end

local function show_in_list(soldier, place, form)
  local condition = condition_of(soldier)
  return ui.card { id = "soldier " .. place, selected = place == form.place,
    run = function() form.place = place end,
    ui.portrait { soldier.name, picture = soldier.role, width = 2.2,
      colour = soldier.held and "grey" or nil },
    ui.column { ui.text(roster.full_name(soldier)), ui.row {
      ui.text { condition or "unit." .. soldier.role, small = true, colour = condition and "red" or nil },
      roster.has_a_choice(soldier) and ui.icon { "star", width = 1, colour = "yellow" } } } }
end

local function show_figures(soldier)
  local figures, rank = roster.figures(soldier), roster.rank(soldier)
  local next_rank = roster.RANKS[rank + 1]
  return ui.row {
    ui.portrait { soldier.name, picture = soldier.role, width = 3.2 },
    ui.figure { "Health", value = figures.hp, width = 4.4, colour = soldier.wounds > 0 and "red" or "green" },
    ui.figure { "Speed", value = figures.speed, width = 4.4 },
    ui.figure { "Armour", value = figures.armour, width = 4.4 },
    ui.figure { "Put down", value = soldier.kills, width = 4.4 },
    next_rank and ui.bar { "{1} of {2} XP", soldier.experience, next_rank.from, colour = "yellow",
      value = soldier.experience - roster.RANKS[rank].from, most = next_rank.from - roster.RANKS[rank].from },
  }
end

local function show_wounds(squad, place, soldier)
  if soldier.held then
    return ui.text { "A stand-in serves until they are rescued. The officer knows where they are.",
      colour = "red" }
  end
  local price = region.load().prizes.rescue and 0 or PRICE_A_WOUND * soldier.wounds
  return soldier.wounds > 0 and ui.card { colour = "red",
    ui.text { "{1}: {2}% less health. Each win mends a little.", { condition_of(soldier) },
      roster.PERCENT_A_WOUND * soldier.wounds, small = true },
    ui.button(offering({ soldier.is_raw and "Drill" or "Treat", id = "treat" }, squad, place, price,
      function(treated) treated.wounds, treated.is_raw = 0, nil end)) }
end

local function show_perks(squad, place, soldier)
  local taken, offered = roster.perks(soldier)
  return {
    taken[1] and ui.row(ui.each(taken, function(perk)
      return ui.text { "{1}: {2}", { perk.title }, { perk.about }, small = true, colour = "yellow" }
    end)),
    roster.has_a_choice(soldier) and {
      ui.text { "Promoted! Choose a perk, for good.", colour = "yellow" },
      ui.row(ui.each(offered, function(perk, i)
        return ui.card(offering({ id = "perk " .. i, colour = "yellow",
          ui.column { perk.title, ui.text { perk.about, small = true } } }, squad, place, 0,
          function(promoted) promoted.perks[perk.id] = true end))
      end)),
    },
  }
end

local function show_bars(role)
  local unit = sortie.unit(role.unit)
  local weapon = sortie.gear(unit.weapon)
  local damage = math.floor(weapon.damage * (weapon.pellets or 1) * (weapon.burst or 1) / weapon.reload + 0.5)
  local function show_bar(words, value, most, colour)
    return ui.bar { words, value, value = value, most = most, colour = colour }
  end
  return ui.row {
    show_bar("Health {1}", unit.hp, MOST_HEALTH, "green"),
    show_bar("Damage {1}", damage, MOST_DAMAGE, "orange"),
    show_bar("Range {1}", weapon.range, MOST_RANGE),
    show_bar("Noise {1}", weapon.noise, MOST_NOISE, "purple"),
  }
end

-- A weapon that is handed in is kept for the player, and costs nothing to take out again.
local function show_role(squad, place, soldier, role)
  local is_held, has_spare = role.unit == soldier.role, sortie.saved("spare." .. role.unit, squad) > 0
  local is_locked = not (is_held or has_spare or gear.is_unlocked(role))
  local button = offering({ "Take", id = role.unit, width = 7 }, squad, place, has_spare and 0 or role.price,
    function(armed) armed.role = role.unit end)
  button.deal.adds = { ["spare." .. soldier.role] = 1, ["spare." .. role.unit] = has_spare and -1 or nil }
  return ui.card { selected = is_held, ui.icon { is_locked and "lock" or role.unit, width = 1.8 },
    ui.column {
      ui.row { "unit." .. role.unit, ui.text { role.about, small = true, right = true, width = 10 } },
      show_bars(role) },
    (is_held or is_locked) and ui.text { is_held and "In hand" or "After win no. {1}", role.wins, width = 7,
      small = true, centre = true } or ui.button(button) }
end

return function(squad, height)
  local form = { place = roster.first_to_promote(roster.load(squad)) or 1 }
  return function()
    local soldiers = roster.load(squad)
    local place, soldier = form.place, soldiers[form.place]
    return ui.row {
      ui.list { width = 13.5, height = height,
        ui.each(soldiers, function(each, i) return show_in_list(each, i, form) end),
        #soldiers < roster.MOST and ui.button(offering({ "Hire", id = "hire" }, squad, place, RECRUIT_PRICE,
          function(_, all) table.insert(all, roster.recruit(all, "rifle")) end)) },
      ui.list { height = height,
        show_figures(soldier), show_wounds(squad, place, soldier), show_perks(squad, place, soldier),
        ui.each(gear.ROLES, function(role) return show_role(squad, place, soldier, role) end) },
    }
  end
end
