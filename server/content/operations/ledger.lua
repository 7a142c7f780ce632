-- Missions, and what they pay. The world saves the number of the latest as `run`, and how each of
-- the last thousand ended. A player saves the one that they went on, and is paid for it at the base,
-- so it does not matter where they were when it ended.
local roster = require "roster"
local ledger = {}

local REMEMBERED = 1000
local PERCENT_A_SQUAD = 15 -- more pay for all, for each squad but the first
local PERCENT_A_RANK = 2 -- and for each promotion in a player's own squad
local PERCENT_FORFEIT = 25
local KILLS_A_POINT = 3 -- of experience, beyond what the mission gives all

ledger.GOALS = { -- in the order that seeds take them
  { name = "clear", title = "Clear a building" },
  { name = "rescue", title = "Rescue a hostage" },
  { name = "seize", title = "Seize their papers" },
  { name = "hold", title = "Hold the radio room" },
}

ledger.DIFFICULTIES = {
  { name = "easy", title = "Easy", pay = 80, experience = 1 },
  { name = "normal", title = "Normal", pay = 160, experience = 2 },
  { name = "hard", title = "Hard", pay = 320, experience = 4 },
}

function ledger.goal_of(seed)
  return ledger.GOALS[seed % #ledger.GOALS + 1]
end

function ledger.difficulty()
  for _, difficulty in ipairs(ledger.DIFFICULTIES) do
    if difficulty.name == sortie.saved("mission.difficulty") then
      return difficulty
    end
  end
  return ledger.DIFFICULTIES[2]
end

function ledger.is_on()
  return sortie.flag("base/on")
end

function ledger.pay()
  local squads = math.max(sortie.saved("squads"), 1)
  return ledger.difficulty().pay * (100 + PERCENT_A_SQUAD * (squads - 1)) // 100
end

-- False if a friend was quicker.
function ledger.begin(seed, difficulty, done)
  return sortie.deal({
    once = "base/on",
    clears = "mission/*",
    world_adds = { run = 1 },
    world_saves = {
      ["mission.seed"] = seed,
      ["mission.goal"] = ledger.goal_of(seed).name,
      ["mission.difficulty"] = difficulty.name,
      ["mission.terms"] = { run = sortie.saved("run") + 1 },
      squads = 0,
    },
  }, done)
end

function ledger.finish(has_won, done)
  local run = sortie.saved("run")
  local result = { has_won and ledger.pay() or 0, ledger.difficulty().experience,
    sortie.saved("mission.seed") }
  return ledger.is_on() and sortie.deal({
    clears = "base/on",
    world_adds = { [has_won and "won" or "lost"] = 1 },
    world_saves = { ["result" .. run] = table.concat(result, ","), ["result" .. run - REMEMBERED] = 0 },
  }, done)
end

local function reward(debrief, soldiers, pay, experience)
  local percent = 100
  for _, soldier in ipairs(soldiers) do
    local rank = roster.rank(soldier)
    percent = percent + PERCENT_A_RANK * (rank - 1)
    soldier.experience = soldier.experience + experience + soldier.kills // KILLS_A_POINT
    soldier.is_promoted = roster.rank(soldier) > rank
  end
  debrief.pay = pay * percent // 100
end

local function punish(debrief, soldiers, squad)
  debrief.forfeit = sortie.items(squad, "gold") * PERCENT_FORFEIT // 100
  local lost = math.random(#soldiers)
  debrief.lost = soldiers[lost]
  if #soldiers == roster.FEWEST then
    roster.enlist(soldiers, "rifle")
  end
  table.remove(soldiers, lost)
end

-- If the player's mission is over, settles for it in one deal, and then gives `done` the debrief.
function ledger.settle(squad, done)
  local run = sortie.saved("run", squad)
  if run == 0 or (run == sortie.saved("run") and ledger.is_on()) then
    return
  end
  local result = sortie.saved("result" .. run)
  if result == 0 then
    return sortie.save("run", 0, squad)
  end
  local pay, experience, seed = table.unpack(result:split(","))
  local soldiers = roster.load(squad)
  local debrief = { seed = seed, soldiers = { table.unpack(soldiers) }, kills = 0, pay = 0, forfeit = 0 }
  for place, soldier in ipairs(soldiers) do
    soldier.kills = sortie.saved("kills" .. place, squad)
    debrief.kills = debrief.kills + soldier.kills
  end
  if tonumber(pay) > 0 then
    reward(debrief, soldiers, tonumber(pay), tonumber(experience))
  else
    punish(debrief, soldiers, squad)
  end
  local saves = roster.values(soldiers)
  saves.run = 0
  for place = 1, roster.MOST do
    saves["kills" .. place] = 0
  end
  sortie.deal({
    to = squad,
    gives = { gold = debrief.pay },
    takes = { gold = debrief.forfeit },
    saves = saves,
    adds = { missions = 1 },
  }, function(is_saved)
    if is_saved and sortie.squad(squad) then
      done(debrief)
    end
  end)
end

return ledger
