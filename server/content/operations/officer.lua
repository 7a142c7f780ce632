-- Choosing a mission.
local ledger = require "ledger"
local ui = sortie.ui
local officer = {}

local offers = {} -- by goal

local function offer_for(goal)
  while not offers[goal.name] do
    local seed = math.random(100000, 999999)
    offers[goal.name] = ledger.goal_of(seed) == goal and seed or nil
  end
  return offers[goal.name]
end

local function say(squad, text, answers)
  sortie.menu(squad, { speaker = "Officer", text = text, answers = answers })
end

local function begin(squad, seed, difficulty)
  local name = sortie.squad(squad).name
  local is_first = ledger.begin(seed, difficulty, function(is_saved)
    if is_saved then
      offers = {}
      sortie.announce { "{1} has chosen: {2} ({3}). Kit out, and board the transport.", name,
        { ledger.goal_of(seed).title }, { difficulty.title } }
    end
  end)
  if not is_first then
    officer.talk(squad)
  end
end

local function ask_difficulty(squad, seed)
  local answers = {}
  for i, difficulty in ipairs(ledger.DIFFICULTIES) do
    answers[i] = {
      text = { "{1}: pays {2}", { difficulty.title }, difficulty.pay },
      run = function() begin(squad, seed, difficulty) end,
    }
  end
  table.insert(answers, { text = "Back", run = officer.talk })
  say(squad, { "{1}, seed {2}. If you fail, you lose a soldier and a quarter of your gold.",
    { ledger.goal_of(seed).title }, seed }, answers)
end

local function ask_seed(squad)
  local seed = 0
  sortie.panel(squad, function()
    return { title = "I have a seed from a friend", width = 24, ui.row {
      ui.field { id = "seed", digits = true, most = 9,
        run = function(_, text) seed = tonumber(text) or 0 end },
      ui.button { "Go on", disabled = seed == 0, closes = true,
        run = function() ask_difficulty(squad, seed) end },
    } }
  end)
end

local function offer(squad)
  local answers = {}
  for i, goal in ipairs(ledger.GOALS) do
    local seed = offer_for(goal)
    answers[i] = {
      text = { "{1} (seed {2})", { goal.title }, seed },
      run = function() ask_difficulty(squad, seed) end,
    }
  end
  table.insert(answers, { text = "I have a seed from a friend", run = ask_seed })
  table.insert(answers, { text = "Leave" })
  say(squad, "There is work for you. Whatever you choose, your friends can come too.", answers)
end

-- Only one who has been on it can call it off, and so shares the cost.
local function report(squad)
  local run, seed = sortie.saved("run"), sortie.saved("mission.seed")
  local answers = { { text = "Leave" } }
  local is_untried = sortie.saved("squads") == 0
  if is_untried or sortie.saved("run", squad) == run then
    answers[2] = {
      text = is_untried and "Choose another" or "Call it off. It counts as a failure",
      run = function()
        if sortie.saved("run") ~= run or is_untried ~= (sortie.saved("squads") == 0) then
          officer.talk(squad)
        elseif is_untried then
          sortie.clear("base/on")
          offer(squad)
        else
          ledger.finish(false)
        end
      end,
    }
  end
  say(squad, { "Under way: {1} ({2}), seed {3}. The transport is waiting in the yard.",
    { ledger.goal_of(seed).title }, { ledger.difficulty().title }, seed }, answers)
end

function officer.talk(squad)
  if ledger.is_on() then
    report(squad)
  else
    offer(squad)
  end
end

return officer
