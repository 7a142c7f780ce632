-- The defenders: their soldiers, their kit and their pay. It all lasts for one game, so that scores
-- can be compared. Anyone can come and go under any name, so three rules keep that from paying:
-- a player earns only for the enemies who were sent against them; a kit is lent until it is paid off;
-- and whoever comes into a fight is no better off than the worst off who have been in it.
local game = require "game"
local company = {}

local MOST_SQUADS = 8 -- that enemies are sent for
local GRACE_SECONDS = 10 -- for which one can be away, as when a connection drops, and not come late
local FIRST_SQUAD = { "rifle", "breacher", "rifle", "gunner", "rifle" }
local KIT, KIT_PRICE = { medkit = 2, frag = 2, flash = 1 }, 90
local GOODS = { "gold", "medkit", "frag", "flash", "smoke", "barricade", "mine", "turret", "floodlight" }
local HIRED = { "breacher", "gunner", "marksman", "medic", "shield", "blade" }
local OWN_ARMOUR = { shield = 3 } -- as in units.json

company.ARMOURED_HEALTH = 1.25

-- `roll` has those who have been in this wave, and `owed` goods for whoever is to have them, by name.
local state = sortie.state

function company.begin_game()
  state.roll, state.owed = {}, {}
end

function company.begin_wave()
  state.roll = {}
end

-- A scenario's players have no names.
function company.name_of(squad)
  local name = sortie.squad(squad).name
  return name ~= "" and name or "#" .. squad
end

function company.soldiers_of(squad)
  local soldiers = { table.unpack(FIRST_SQUAD) }
  for _, unit in ipairs(HIRED) do
    for _ = 1, sortie.saved(unit, squad) do
      table.insert(soldiers, unit)
    end
  end
  return soldiers
end

-- It is also how the fallen and the wounded are made whole.
function company.muster(squad)
  sortie.equip(squad, company.soldiers_of(squad))
  for _, soldier in ipairs(sortie.saved("armour", squad) > 0 and sortie.squad(squad).soldiers or {}) do
    sortie.modify(soldier.id,
      { hp = soldier.max_hp * company.ARMOURED_HEALTH, armour = (OWN_ARMOUR[soldier.unit] or 0) + 1 })
  end
end

-- Pay

function company.pay_for(wave)
  return 70 + 20 * wave + (wave == 1 and KIT_PRICE or 0)
end

function company.owe(name, item, count)
  state.owed[name] = state.owed[name] or {}
  state.owed[name][item] = (state.owed[name][item] or 0) + count
end

-- Gives how many squads the next group is sent for: those who have been here for half of the time
-- since the last. Each earns that group's share of the wave's pay.
function company.call_roll(seconds, share)
  local present = {}
  for _, entry in pairs(state.roll) do
    present[#present + 1] = entry.stay >= seconds / 2 and entry or nil
    entry.stay = 0
  end
  for _, entry in ipairs(present) do
    entry.share = entry.share + share * math.min(1, MOST_SQUADS / #present)
  end
  return math.max(1, math.min(#present, MOST_SQUADS))
end

function company.pay(wave)
  for name, entry in pairs(state.roll) do
    if entry.share > 0 then
      company.owe(name, "gold", math.floor(company.pay_for(wave) * entry.share + 0.5))
    end
  end
end

-- Of those who have had a part in this wave.
function company.names()
  local names = {}
  for name, entry in pairs(state.roll) do
    names[#names + 1] = entry.share > 0 and name or nil
  end
  return names
end

local function hand_over(squad, name, goods)
  local deal, debt = { to = squad, gives = {}, saves = {} }, sortie.saved("debt", squad)
  for item, count in pairs(goods) do
    deal.gives[item] = count
  end
  if debt > 0 and goods.gold then
    deal.gives.gold, deal.saves.debt = math.max(0, goods.gold - debt), math.max(0, debt - goods.gold)
    for item in pairs(deal.saves.debt == 0 and KIT or {}) do
      deal.saves["lent." .. item] = 0
    end
  end
  local function owe_again(is_saved)
    for item, count in pairs(is_saved and {} or goods) do
      company.owe(name, item, count)
    end
  end
  state.owed[name] = nil
  if not sortie.deal(deal, owe_again) then
    owe_again(false)
  end
end

-- Kits

local function start_afresh(squad)
  local deal = { to = squad, takes = {},
    saves = { game = game.number(), armour = 0, debt = KIT_PRICE, due = KIT } }
  for _, item in ipairs(GOODS) do
    deal.takes[item] = sortie.items(squad, item)
  end
  for _, unit in ipairs(HIRED) do
    deal.saves[unit] = 0
  end
  for item, count in pairs(KIT) do
    deal.saves["lent." .. item] = count
  end
  return sortie.deal(deal)
end

-- As much of what is still due as brings the player up to `most`.
local function issue_kit(squad, most)
  local due, gives = sortie.saved("due", squad), {}
  for item, count in pairs(due == 0 and {} or due) do
    gives[item] = math.max(0, math.min(count, most and most[item] - sortie.items(squad, item) or count))
    due[item] = count > gives[item] and count - gives[item] or nil
  end
  if next(gives) then
    sortie.deal { to = squad, gives = gives, saves = { due = next(due) and due or 0 } }
  end
end

local function is_enrolled(squad)
  return sortie.saved("game", squad) == game.number()
end

-- Between waves.
function company.settle(squad)
  if sortie.squad(squad).guest then
    return
  elseif not is_enrolled(squad) and start_afresh(squad) then
    company.muster(squad)
  end
  local name = company.name_of(squad)
  if is_enrolled(squad) then
    issue_kit(squad)
    if state.owed[name] then
      hand_over(squad, name, state.owed[name])
    end
  end
end

-- In a wave

-- Its share of its full health, and how many it has of each item of the kit.
local function condition_of(squad)
  local condition, hp, most = {}, 0, 0
  for _, soldier in ipairs(sortie.squad(squad).soldiers) do
    hp, most = hp + soldier.hp, most + soldier.max_hp
  end
  for item in pairs(KIT) do
    condition[item] = sortie.items(squad, item)
  end
  condition.health = hp / most
  return condition
end

function company.note(squad, seconds)
  local name = company.name_of(squad)
  local entry = state.roll[name] or { stay = 0, share = 0 }
  entry.stay, entry.seen, entry.condition = entry.stay + seconds, sortie.time(), condition_of(squad)
  state.roll[name] = entry
end

local function worst_condition()
  local worst = { health = 1, medkit = KIT.medkit, frag = KIT.frag, flash = KIT.flash }
  for _, entry in pairs(state.roll) do
    for key, value in pairs(entry.condition) do
      worst[key] = math.min(worst[key], value)
    end
  end
  return worst
end

function company.come_into_wave(squad, has_returned)
  local entry, worst = state.roll[company.name_of(squad)], worst_condition()
  if has_returned and entry and sortie.time() < entry.seen + GRACE_SECONDS then
    return
  elseif not entry and (is_enrolled(squad) or start_afresh(squad)) then
    company.muster(squad)
    issue_kit(squad, worst)
  end
  for _, soldier in ipairs(sortie.soldiers { squad = squad }) do
    sortie.hurt(soldier.id, math.max(0, soldier.hp - math.max(1, math.floor(soldier.max_hp * worst.health))))
  end
  company.note(squad, 0)
  sortie.announce("You have come in the thick of it. Your full strength and kit follow after this wave.",
    { squad = squad })
end

return company
