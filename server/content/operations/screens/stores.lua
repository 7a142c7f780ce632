-- The quartermaster's: what a squad will carry, and more to buy.
local gear = require "gear"
local region = require "region"
local roster = require "roster"
local ui = sortie.ui

local EFFECTS = { -- the first that an item has is shown
  { figure = "heal", words = "Heals {1}", most = 200, colour = "green" },
  { figure = "damage", words = "Damage {1}", most = 320, colour = "orange" },
  { figure = "lasts", words = "Lasts {1} s", most = 12, colour = "yellow" },
}

local function show_effect(item)
  local figures = sortie.gear(item)
  for _, effect in ipairs(EFFECTS) do
    local value, radius = figures[effect.figure], figures.radius
    if value then
      return {
        ui.bar { effect.words, value, value = value, most = effect.most, width = 5, colour = effect.colour },
        radius and ui.bar { "Radius {1}", radius, value = radius, most = 6, width = 5 }
          or ui.text { "", width = 5 },
      }
    end
  end
end

local function show_kit(squad, kit, issued)
  local is_unlocked = gear.is_unlocked(kit)
  return ui.card {
    ui.icon { is_unlocked and kit.item or "lock", width = 2 },
    ui.column { "item." .. kit.item,
      ui.text { is_unlocked and kit.about or "After win no. {1}", kit.wins, small = true } },
    show_effect(kit.item),
    ui.column { width = 4.5, ui.text { "Issued: {1}", issued or 0, small = true },
      ui.text { "Yours: {1}", sortie.items(squad, kit.item), small = true, colour = "white" } },
    ui.button { "Buy", id = kit.item, disabled = not is_unlocked, width = 7,
      deal = { takes = { gold = kit.price }, gives = { [kit.item] = 1 } } },
  }
end

return function(squad, height)
  return function()
    local issue = roster.issue(roster.load(squad), region.issue_percent(region.load()))
    return ui.list { height = height,
      "The issue is lent for each mission, and is used first. What you buy is yours until you need it.",
      ui.each(gear.KIT, function(kit) return show_kit(squad, kit, issue[kit.item]) end),
    }
  end
end
