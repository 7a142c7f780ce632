-- The rules of the war: what is on offer, and what comes of doing it or leaving it. The war is one
-- table, which the world saves as `war`. The same seed and the same results give the same war.
local new_dice = require "missions.dice"
local region = {}

region.SIZE = { 100, 64 } -- of region.png
region.MISSIONS = 12 -- before the finale
region.DEFEAT_GRIP = 100

local FIRST_GRIP = 20
local GRIP_A_DEFEAT = 5 -- beside what leaving the mission undone would have cost
local LEAST_COST, MOST_COST, FINALE_COST = 4, 8, 15
local OFFERS = 3
local PRIZE_MISSIONS = 3 -- for which one lasts
local NIGHT_PERCENT = 40

region.PLACES = {
  { name = "Gull Harbour", site = "docks", at = { 15, 42 } },
  { name = "Ferry Point", site = "docks", at = { 44, 53 } },
  { name = "Long Acre", site = "farm", at = { 24, 24 } },
  { name = "Mill Farm", site = "farm", at = { 67, 45 } },
  { name = "Old Town", site = "bank", at = { 43, 34 } },
  { name = "Market Cross", site = "bank", at = { 66, 23 } },
  { name = "The Terraces", site = "flats", at = { 46, 11 } },
  { name = "Eastgate", site = "flats", at = { 88, 33 } },
  { name = "Signal Hill", site = "bunker", at = { 88, 53 } },
}
local STOCKADE = { name = "The Stockade", site = "farm", at = { 19, 6 } }
region.CITADEL = { name = "The Citadel", site = "bunker", at = { 86, 9 } }

-- `relief` is what each star takes off the enemy's grip.
region.DIFFICULTIES = {
  { name = "easy", title = "Easy", pay = 60, experience = 1, relief = 2 },
  { name = "normal", title = "Normal", pay = 110, experience = 2, relief = 3 },
  { name = "hard", title = "Hard", pay = 200, experience = 4, relief = 4 },
}

-- What winning each goal does for the missions after it. A `term` is one of a recipe's.
region.PRIZES = {
  clear = { about = "Its stars count double against their grip" },
  seize = { about = "Smaller areas to search", term = "intel", lasts = true },
  sabotage = { about = "Most of their lamps are out", term = "blackout", lasts = true },
  hold = { about = "An alarm brings no reserves", term = "cut_off", lasts = true },
  ambush = { about = "No ironclads or nests", term = "unarmoured", lasts = true },
  hunt = { about = "Pay is up by half", lasts = true },
  rescue = { about = "Wounds are treated for nothing", lasts = true },
  defuse = { about = "The issue of kit is up by half", lasts = true },
  recover = { about = "All captives come home" },
  finale = { about = "The war is won" },
}
local GOALS = { "seize", "sabotage", "hold", "ambush", "hunt", "rescue", "defuse" }

local function new_offer(dice, goal, place, cost, turns)
  return { goal = goal, place = place.name, site = place.site, at = place.at, cost = cost, turns = turns,
    seed = dice.roll(100000, 999999), night = dice.chance(NIGHT_PERCENT) }
end

-- Goals are dealt from a shuffled deck, so that each comes up before any comes twice. The plainest
-- is on top. None is where the last mission was.
local function make_offers(war, last_place)
  local dice = new_dice(war.seed * 100 + war.turn)
  if war.turn > region.MISSIONS then
    war.offers = { new_offer(dice, "finale", region.CITADEL, FINALE_COST, 1) }
    return
  end
  local deck, taken = new_dice(war.seed).shuffled(GOALS), {}
  table.insert(deck, 1, "clear")
  for _, offer in ipairs(war.offers) do
    taken[offer.place] = true
  end
  for _, place in ipairs(dice.shuffled(region.PLACES)) do
    if #war.offers < OFFERS and not taken[place.name] and place.name ~= last_place then
      table.insert(war.offers, new_offer(dice, deck[war.dealt % #deck + 1], place,
        dice.roll(LEAST_COST, MOST_COST), dice.roll(1, 3)))
      war.dealt = war.dealt + 1
    end
  end
end

function region.new_war(seed)
  local war = { seed = seed or math.random(100000, 999999), turn = 1, grip = FIRST_GRIP, dealt = 0,
    retries = 0, offers = {}, ground = {}, prizes = {}, news = {} }
  make_offers(war)
  return war
end

function region.load()
  return sortie.saved("war")
end

-- Those of the war, and the rescue of any captives, which waits for ever.
function region.offers(war)
  local offers = table.move(war.offers, 1, #war.offers, 1, {})
  if sortie.saved("captive") ~= 0 and not war.ending then
    local dice = new_dice((war.seed * 100 + war.turn) * 100 + war.retries)
    table.insert(offers, new_offer(dice, "recover", STOCKADE, 0))
  end
  return offers
end

-- It grows with their grip, as the war goes on, and with each war that the players have won.
function region.strength(war)
  return math.min((war.grip + 2 * war.turn) // 15 + math.min(sortie.saved("wars_won"), 3), 10)
end

function region.issue_percent(war)
  return war.prizes.defuse and 150 or 100
end

-- For a first star. Each further one adds half as much.
function region.pay(war, difficulty)
  return difficulty.pay * (war.prizes.hunt and 150 or 100) // 100
end

function region.terms(war, offer)
  local terms = { site = offer.site, night = offer.night, strength = region.strength(war),
    intel = war.ground[offer.place] == "held" or nil, expected = war.ground[offer.place] == "lost" or nil }
  for goal in pairs(war.prizes) do
    if region.PRIZES[goal].term then
      terms[region.PRIZES[goal].term] = true
    end
  end
  if offer.goal == "recover" then
    local captive = sortie.saved("captive")
    terms.captive, terms.captive_unit = captive.name, captive.role
  end
  return terms
end

local function tighten(war, offer, amount, words)
  war.grip = war.grip + amount
  war.ground[offer.place] = offer.goal ~= "finale" and offer.goal ~= "recover" and "lost" or nil
  table.insert(war.news, { words, { offer.place }, amount })
end

local function loosen(war, offer, amount)
  amount = math.min(war.grip, offer.goal == "clear" and 2 * amount or amount)
  war.grip = war.grip - amount
  war.ground[offer.place] = offer.goal ~= "recover" and "held" or nil
  war.prizes[offer.goal] = region.PRIZES[offer.goal].lasts and PRIZE_MISSIONS or nil
  table.insert(war.news, { "{1} was won: their grip is down by {2}.", { offer.place }, amount })
end

-- Moves the war on by the mission that was chosen, which earned that many stars.
function region.advance(war, chosen, difficulty, stars)
  war.news = {}
  for goal, left in pairs(war.prizes) do
    war.prizes[goal] = left > 1 and left - 1 or nil
  end
  if stars > 0 then
    loosen(war, chosen, stars * difficulty.relief)
  else
    tighten(war, chosen, chosen.cost + GRIP_A_DEFEAT, "{1} was lost: their grip is up by {2}.")
  end
  local offers = war.offers
  war.offers = {}
  for _, offer in ipairs(offers) do
    offer.turns = offer.turns - 1
    if offer.place ~= chosen.place and offer.turns > 0 then
      table.insert(war.offers, offer)
    elseif offer.place ~= chosen.place then
      tighten(war, offer, offer.cost, "{1} was left undone: their grip is up by {2}.")
    end
  end
  war.ending = stars > 0 and chosen.goal == "finale" and "won"
    or war.grip >= region.DEFEAT_GRIP and "lost" or nil
  if war.ending then
    war.offers, war.prizes, war.grip = {}, {}, war.ending == "won" and 0 or region.DEFEAT_GRIP
    for _, place in ipairs(region.PLACES) do
      war.ground[place.name] = war.ending == "won" and "held" or "lost"
    end
  else
    war.turn = war.turn + 1
    make_offers(war, chosen.place)
  end
end

-- The mission stays on offer, on new ground, so that nobody can scout it for nothing.
function region.retry(war, chosen)
  war.retries = war.retries + 1
  war.news = { { "Too few were at {1} for the defeat to count.", { chosen.place } } }
  for _, offer in ipairs(war.offers) do
    offer.seed = offer.seed + (offer.place == chosen.place and 1 or 0)
  end
end

return region
