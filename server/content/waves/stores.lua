-- Pay, and what it buys. It all lasts for one game, so that scores can be compared.
--- gives: gold, medkit, frag, flash, smoke
local game = require "game"
local sentries = require "sentries"
local stores = {}

local FIRST_SQUAD = { "rifle", "breacher", "rifle", "gunner", "rifle" }
local FIRST_KIT = { gold = 60, medkit = 2, frag = 2, flash = 1, smoke = 0 }
local MOST_SOLDIERS = 9
local ARMOUR_PRICE = 180
local REPAIR, REPAIR_PRICE = 25, 30

local KIT = {
  { item = "medkit", price = 25, about = "Medkit: heals the whole squad" },
  { item = "frag", price = 15, about = "Frag: for crowds and armour" },
  { item = "flash", price = 10, about = "Flash: stuns for several seconds" },
  { item = "smoke", price = 5, about = "Smoke: blinds snipers and machine guns" },
}

local ROLES = {
  { unit = "breacher", price = 70, about = "Breacher: a shotgun, for those who rush you" },
  { unit = "gunner", price = 90, about = "Gunner: keeps their heads down" },
  { unit = "marksman", price = 110, about = "Marksman: outranges all, and pierces armour" },
  { unit = "medic", price = 80, about = "Medic: heals friends in every lull" },
  { unit = "shield", price = 70, about = "Shield: shrugs off light fire" },
  { unit = "blade", price = 70, about = "Scout: a blade that goes through armour" },
}

function stores.pay_for(wave)
  return 70 + 20 * wave
end

local function soldiers_of(squad)
  local soldiers = { table.unpack(FIRST_SQUAD) }
  for _, role in ipairs(ROLES) do
    for _ = 1, sortie.saved(role.unit, squad) do
      table.insert(soldiers, role.unit)
    end
  end
  for i, unit in ipairs(soldiers) do
    soldiers[i] = sortie.saved("armour", squad) > 0 and unit .. "_veteran" or unit
  end
  return soldiers
end

-- It is also how the fallen and the wounded are made whole.
function stores.muster(squad)
  sortie.equip(squad, soldiers_of(squad))
end

local function start_afresh(squad)
  local deal = { to = squad, gives = {}, takes = {}, saves = { game = game.number(), paid = 0, armour = 0 } }
  for item, count in pairs(FIRST_KIT) do
    local lacking = count - sortie.items(squad, item)
    deal[lacking > 0 and "gives" or "takes"][item] = math.abs(lacking)
  end
  for _, role in ipairs(ROLES) do
    deal.saves[role.unit] = 0
  end
  if sortie.deal(deal) then
    stores.muster(squad)
  end
end

-- Each wave is paid once to each player, so one who comes late has as much to spend as the rest.
function stores.settle(squad)
  if sortie.saved("game", squad) ~= game.number() then
    return start_afresh(squad)
  end
  local owed = 0
  for wave = sortie.saved("paid", squad) + 1, game.wave() - 1 do
    owed = owed + stores.pay_for(wave)
  end
  if owed > 0 then
    sortie.deal { to = squad, gives = { gold = owed }, saves = { paid = game.wave() - 1 } }
  end
end

local function sell_kit(squad, is_break)
  local answers = {}
  local function again()
    sell_kit(squad, is_break)
  end
  for i, kit in ipairs(KIT) do
    answers[i] = { text = kit.about, deal = { takes = { gold = kit.price }, gives = { [kit.item] = 1 } },
      run = again }
  end
  if is_break() and game.radio() < 100 then
    table.insert(answers, { text = { "Mend the radio by {1}%", REPAIR }, run = again,
      deal = { takes = { gold = REPAIR_PRICE },
        world_adds = { damage = -math.min(REPAIR, 100 - game.radio()) } } })
  end
  if is_break() and sentries.has_room() then
    table.insert(answers, { text = "Post a sentry at a gate",
      run = function() sentries.offer(squad, again) end })
  end
  table.insert(answers, { text = "Leave" })
  sortie.menu(squad, { speaker = "Quartermaster", text = "What you do not use, you keep for the next wave.",
    answers = answers })
end
stores.sell_kit = sell_kit

function stores.hire(squad, is_break)
  local answers = {}
  local function offer(text, price, value)
    table.insert(answers, { text = text, deal = { takes = { gold = price }, adds = { [value] = 1 } },
      run = function()
      if is_break() then
        stores.muster(squad)
      end
      stores.hire(squad, is_break)
    end })
  end
  for _, role in ipairs(is_break() and #soldiers_of(squad) < MOST_SOLDIERS and ROLES or {}) do
    offer(role.about, role.price, role.unit)
  end
  if is_break() and sortie.saved("armour", squad) == 0 then
    offer("Body armour for the whole squad", ARMOUR_PRICE, "armour")
  end
  table.insert(answers, { text = "Leave" })
  sortie.menu(squad, {
    speaker = "Drill sergeant",
    text = is_break() and { "You have {1} soldiers, and may have {2}.", #soldiers_of(squad), MOST_SOLDIERS }
      or "Not now! Get back to the square.",
    answers = answers,
  })
end

return stores
