-- What a mission tells the war. This runs on the mission's map.
local orders = require "orders"
local roster = require "roster"
local tours = require "tours"
local war = {}

local CELL = 8 -- units, of the ground by which a squad's part is measured
local DANGER = 12 -- units from a hostile
local PLENTY = 6 -- deeds, which are enough however many another squad has
local IDLE_SECONDS = 180 -- in one cell, after which a squad no longer keeps the mission open

local state = sortie.state
state.parts = state.parts or {} -- by a tour's number

function war.is_on(run)
  local order = orders.current()
  return order ~= nil and order.run == run
end

-- Gives the number of the squad's entry, or nil if it does not belong here. Its saved tour says
-- whether it is new, since that outlasts a map that has started afresh.
function war.arrive(squad)
  local order, tour = orders.current(), tours.load(squad)
  if tour and tour.run == order.run and not tour.is_home then
    roster.call_the_roll(squad)
  elseif not tour and roster.load(squad) and tours.begin(squad, order) then
    roster.muster(squad)
  else
    return nil
  end
  return orders.entry_of(squad, order)
end

-- A deed is an enemy put down, or new ground gained near one. So creeping past counts, and waiting
-- by the transport does not.
local function count_deeds(squad, tour)
  local at = sortie.squad(squad).at
  local cell = math.floor(at[1] / CELL) .. " " .. math.floor(at[2] / CELL)
  tour.ground, tour.deeds = tour.ground or { [cell] = false }, 0
  tour.cell, tour.moved = cell, cell == tour.cell and tour.moved or tour.seconds
  if tour.ground[cell] == nil
    and sortie.count { team = "hostile", fallen = true, near = at, within = DANGER } > 0 then
    tour.ground[cell] = true
  end
  for _, is_gained in pairs(tour.ground) do
    tour.deeds = tour.deeds + (is_gained and 1 or 0)
  end
  for _, soldier in ipairs(tour.soldiers) do
    tour.deeds = tour.deeds + soldier.kills
  end
end

-- One who quits with most of their soldiers down has not got out of the defeat.
local function is_beaten(tour)
  local down = 0
  for _, soldier in ipairs(tour.soldiers) do
    down = down + (soldier.hp == 0 and 1 or 0)
  end
  return tour.in_company and (tour.is_home or 2 * down > #tour.soldiers)
end

-- The `pulse` tells the base that somebody is still out there.
function war.record(squad, report)
  local tour = tours.load(squad)
  if not tour or tour.is_home or not war.is_on(tour.run) then
    return
  end
  local was_beaten = tour.is_beaten
  tour.seconds, tour.is_home, tour.soldiers = report.seconds, report.is_home, report.soldiers
  tour.is_beaten = is_beaten(tour)
  count_deeds(squad, tour)
  state.parts[tour.number] = { deeds = tour.deeds, seconds = tour.seconds }
  sortie.deal { to = squad, saves = { tour = tour }, world_adds = {
    pulse = tour.seconds < tour.moved + IDLE_SECONDS and 1 or nil,
    beaten = tour.is_beaten and not was_beaten and 1 or was_beaten and not tour.is_beaten and -1 or nil } }
end

function war.finish(outcome, done)
  local result = { won = outcome.won, stars = outcome.stars, optional = outcome.optional,
    bonus = outcome.bonus, reason = outcome.reason, seconds = outcome.seconds,
    enough = 0, longest = 1, company = 0 }
  for _, part in pairs(state.parts) do
    result.enough = math.max(result.enough, math.min((part.deeds + 1) // 2, PLENTY))
    result.longest = math.max(result.longest, part.seconds)
  end
  for _, part in pairs(state.parts) do
    result.company = result.company + (tours.share(part, result) >= tours.REAL_SHARE and 1 or 0)
  end
  return orders.conclude(result, done)
end

return war
