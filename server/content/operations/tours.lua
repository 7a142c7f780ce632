-- A player's part in one mission, saved as `tour`: setting out, coming home, and being paid.
--
-- Kit is lent at the site and handed in at the base, and pay is only for a part in a win. So a new
-- name has nothing that it could pass on to an old one.
local gear = require "gear"
local orders = require "orders"
local region = require "region"
local roster = require "roster"
local tours = {}

local KILLS_A_POINT = 3 -- of experience, beyond what the mission gives all
local LEAST_SHARE = 25 -- percent, under which nothing is paid
tours.REAL_SHARE = 50

function tours.load(squad)
  local tour = sortie.saved("tour", squad)
  return tour ~= 0 and tour or nil
end

function tours.begin(squad, order)
  local soldiers = roster.load(squad)
  local tour = { run = order.run, number = sortie.saved("squads") + 1, own = {}, is_stand_in = {},
    in_company = sortie.saved("company") == 0 or sortie.saved("last_win", squad) == sortie.saved("last_win") }
  for _, kit in ipairs(gear.KIT) do
    tour.own[kit.item] = sortie.items(squad, kit.item)
  end
  for place, soldier in ipairs(soldiers) do
    tour.is_stand_in[place] = soldier.held ~= nil
  end
  return sortie.deal { to = squad, gives = roster.issue(soldiers, region.issue_percent(region.load())),
    saves = { tour = tour }, world_adds = { squads = 1, pulse = 1 } }
end

-- In percent. It takes both being there for two thirds as long as the longest, and doing enough.
function tours.share(part, result)
  local share = math.min(100, part.deeds < result.enough and 100 * part.deeds // result.enough or 100,
    150 * part.seconds // result.longest)
  return share >= LEAST_SHARE and share or 0
end

local function wounds_of(soldier, report)
  return soldier.perks.hardy and 0 or (report.falls > 0 or report.hp == 0) and roster.WORST_WOUNDS
    or 2 * report.hp < report.max_hp and 1 or 0
end

-- Only one who has bled out is dead. One who is left lying is taken.
local function take_casualties(tour, soldiers, world_saves)
  for place, report in ipairs(tour.soldiers) do
    local soldier = soldiers[place]
    report.name = tour.is_stand_in[place] and { "Stand-in" } or roster.full_name(soldier)
    report.role, report.wounds = soldier.role, wounds_of(soldier, report)
    if not tour.is_stand_in[place] then
      soldier.kills, soldier.wounds = soldier.kills + report.kills, math.max(soldier.wounds, report.wounds)
      soldier.is_raw = report.wounds == 0 and soldier.is_raw or nil
      if report.fate == "dead" then
        soldiers[place] = roster.recruit(soldiers, soldier.role, roster.WORST_WOUNDS)
        soldiers[place].is_raw = true
      elseif report.fate == "left" then
        soldier.held = sortie.saved("rescues")
        world_saves.captive = { name = soldier.name, role = soldier.role }
      end
    end
  end
end

-- One who was away at the end has a report that may be seconds old, but has the soldiers themselves.
local function inspect(squad, tour)
  for place, body in ipairs(sortie.squad(squad).soldiers) do
    local report = tour.soldiers[place]
    report.hp = math.min(report.hp, body.hp)
    report.fate = report.fate ~= "dead" and report.hp == 0 and "left" or report.fate
  end
end

-- As the squad comes into the base, and before it is mustered. False if that must be tried again.
function tours.come_home(squad, done)
  local tour = tours.load(squad)
  if not tour or tour.is_back then
    return true
  end
  local takes, saves, world_saves = {}, { tour = 0 }, {}
  for item, own in pairs(tour.own) do
    takes[item] = math.max(sortie.items(squad, item) - own, 0)
  end
  if tour.soldiers then -- or else it never got there
    if not tour.is_home then
      inspect(squad, tour)
    end
    tour.is_home, tour.is_back = true, true
    saves = { tour = tour, soldiers = roster.load(squad) }
    take_casualties(tour, saves.soldiers, world_saves)
  end
  return sortie.deal({ to = squad, takes = takes, saves = saves, world_saves = world_saves }, done)
end

local function reward(tour, soldiers, result, share)
  local lessons = result.experience
  for _, soldier in ipairs(soldiers) do
    if roster.serving(soldier).perks.mentor then
      lessons = result.experience + 1
    end
  end
  for place, report in ipairs(tour.soldiers) do
    local soldier = soldiers[place]
    if not tour.is_stand_in[place] and report.fate ~= "dead" and report.fate ~= "left" then
      local rank = roster.rank(soldier)
      report.experience = (lessons + report.kills // KILLS_A_POINT) * share // 100
      soldier.experience = soldier.experience + report.experience
      report.promotion = roster.rank(soldier) > rank and roster.RANKS[roster.rank(soldier)].title or nil
      if share >= tours.REAL_SHARE and soldier.wounds > report.wounds then
        soldier.wounds, soldier.is_raw = soldier.wounds - 1, soldier.wounds > 1 and soldier.is_raw or nil
      end
    end
  end
end

-- If the mission is over, settles for it in one deal, and notes the share and the pay in `tour`.
-- `done` hears whether that was saved, and the result.
function tours.settle(squad, tour, done)
  local order, result = orders.current(), sortie.saved("result" .. tour.run)
  if not tour.is_back or order and order.run == tour.run then
    return
  elseif result == 0 then
    return sortie.save("tour", 0, squad)
  end
  local saves = { tour = 0, soldiers = roster.load(squad) }
  tour.share = result.won and tours.share(tour, result) or 0
  tour.pay = (result.pay or 0) * tour.share // 100
  if result.won then
    reward(tour, saves.soldiers, result, tour.share)
  end
  saves.last_win = tour.share >= tours.REAL_SHARE and tour.run or nil
  sortie.close(squad) -- its buttons would save the soldiers as they were
  sortie.deal({ to = squad, gives = { gold = tour.pay }, saves = saves, adds = { missions = 1 } },
    function(is_saved) done(is_saved, result) end)
end

return tours
