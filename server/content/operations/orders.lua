-- The mission in hand, from being chosen to its result. The world saves the number of the latest as
-- `run`, and how each of the last thousand ended, so a player can be paid whenever they next come.
--
-- The `company` is how many had a real part in the last win. A defeat moves the war on only if most
-- of them were beaten in it, so that neither a stranger nor one friend can throw the war for all.
local gear = require "gear"
local region = require "region"
local orders = {}

local REMEMBERED = 1000
local PERCENT_A_FRIEND, MOST_FRIENDS = 10, 5 -- more pay for all, for each squad but the first

-- Nil if there is none.
function orders.current()
  local order = sortie.saved("order")
  return order ~= 0 and order or nil
end

-- Once a squad has set out, the mission can no longer be changed.
function orders.is_under_way()
  return sortie.saved("squads") > 0 and orders.current() ~= nil
end

-- `entry` is where those go in who do not choose. Until the first win, all at the base are the company.
function orders.give(offer, level, entry, done)
  local run, company = sortie.saved("run") + 1, sortie.saved("company")
  local terms = region.terms(region.load(), offer)
  terms.run = run
  return not orders.is_under_way() and sortie.deal({
    clears = "mission/*",
    sets = "base/on",
    world_saves = {
      run = run, squads = 0, beaten = 0,
      order = { run = run, offer = offer, level = level, entry = entry,
        company = company > 0 and company or #sortie.players() },
      ["mission.seed"] = offer.seed,
      ["mission.goal"] = offer.goal,
      ["mission.difficulty"] = region.DIFFICULTIES[level].name,
      ["mission.terms"] = terms,
    },
  }, done)
end

function orders.entry_of(squad, order)
  local own = sortie.saved("entry", squad)
  return own ~= 0 and own.seed == order.offer.seed and own.number or order.entry
end

function orders.would_defeat_count(order)
  return 2 * sortie.saved("beaten") > order.company
end

local function count_win(order, war, result, saves, adds)
  local difficulty = region.DIFFICULTIES[order.level]
  local friends = math.min(math.max(result.company - 1, 0), MOST_FRIENDS)
  local percent = 100 + result.bonus + PERCENT_A_FRIEND * friends
  result.pay = region.pay(war, difficulty) * (1 + result.stars) * percent // 200
  result.experience, result.unlocked = difficulty.experience, gear.unlocked_by(sortie.saved("won") + 1)
  saves.company, saves.last_win, adds.won = result.company, order.run, 1
  if order.offer.goal == "recover" then
    saves.captive, adds.rescues = 0, 1
  end
end

-- `result` is a mission's outcome, with what war.lua adds. Gives what sortie.deal gives.
function orders.conclude(result, done)
  local order, war = orders.current(), region.load()
  local saves, adds = { order = 0, war = war }, {}
  if result.won then
    count_win(order, war, result, saves, adds)
  end
  if result.won or orders.would_defeat_count(order) then
    region.advance(war, order.offer, region.DIFFICULTIES[order.level], result.stars)
    adds.lost = not result.won and 1 or nil
  else
    region.retry(war, order.offer)
  end
  if war.ending then
    adds["wars_" .. war.ending] = 1
  end
  saves["result" .. order.run], saves["result" .. order.run - REMEMBERED] = result, 0
  return sortie.deal({ clears = "base/on", world_saves = saves, world_adds = adds }, done)
end

function orders.call_off()
  return orders.conclude { won = false, stars = 0, reason = "It was called off.", optional = {} }
end

return orders
