-- A match: the first team to win three rounds. In a round, whichever has more soldiers on the ground
-- scores a point a second. Only the rounds won are saved, so one that is broken off is played again.
--- sets: played
local outfits = require "outfits"
local sides = require "sides"

local ROUNDS_TO_WIN = 3
local POINTS_TO_WIN = 60
local ROUND_SECONDS = 180 -- after which whoever leads has won
local READYING_SECONDS = 15
local PAUSE_SECONDS = 5
local RESULT_SECONDS = 15

-- Each has a pillar in its middle, so its marker is beside that, where a squad can be sent.
local GROUNDS = {
  { room = "square", title = "the square", marker = { 27.5, 22.5 } },
  { room = "warehouse", title = "the warehouse", marker = { 27.5, 6 } },
  { room = "island square", title = "the island", marker = { 27.5, 33 } },
}

local phase -- "readying", "round" or "over"; nil until somebody has come
local seconds_left, points, ground

local function rounds_won(team)
  return sortie.saved("rounds." .. team)
end

local function round_number()
  return rounds_won("west") + rounds_won("east") + 1
end

local function show_scores()
  for _, team in ipairs(sides.TEAMS) do
    sortie.counter(team, { text = "team." .. team, value = points[team], colour = team })
    sortie.counter("rounds." .. team,
      { text = "Rounds", value = rounds_won(team), most = ROUNDS_TO_WIN, colour = team })
    sortie.clock("round", { text = "Time", seconds = math.max(0, seconds_left), stopped = phase == "over" })
  end
end

local function receive(squad)
  sortie.place(squad, sides.of(squad))
  outfits.issue(squad)
  outfits.offer(squad)
end

local function begin_readying()
  phase, seconds_left, points = "readying", READYING_SECONDS, { west = 0, east = 0 }
  ground = GROUNDS[(sortie.saved("matches") + round_number() - 1) % #GROUNDS + 1]
  sortie.restart()
  sortie.scores {}
  show_scores()
  sortie.lock("gate")
  for _, squad in ipairs(sortie.players()) do
    receive(squad)
  end
  sides.halt()
  sortie.announce { "Round {1}: {2}", round_number(), { ground.title } }
  sortie.objective { at = ground.marker,
    text = { "Choose your squad. When the gates open, take {1}.", { ground.title } } }
end

local function begin_round()
  phase, seconds_left = "round", ROUND_SECONDS
  sortie.unlock("gate")
  sortie.open("gate")
  sortie.announce("Go!")
end

local function show_result(winner, west, east)
  local rows = { { "team.west", west }, { "team.east", east } }
  for i, squad in ipairs(sortie.players()) do
    if i <= 10 then
      table.insert(rows, { { "{1}", sortie.squad(squad).name },
        { "Wins: {1}", sortie.saved("wins", squad) } })
    end
  end
  for _, team in ipairs(sides.TEAMS) do
    sortie.counter(team)
    sortie.counter("rounds." .. team)
  end
  sortie.clock("round")
  sortie.scores(rows)
  sortie.objective { text = "A new match begins in a moment." }
  sortie.win(winner, { "{1} wins the match.", { "team." .. winner } })
end

local function win_round(winner)
  local rounds = { west = rounds_won("west"), east = rounds_won("east") }
  rounds[winner] = rounds[winner] + 1
  local is_last = rounds[winner] == ROUNDS_TO_WIN
  local function tell(is_saved)
    if not is_saved then
      return sortie.after(2, function() win_round(winner) end)
    elseif is_last then
      show_result(winner, rounds.west, rounds.east)
    else
      show_scores()
      sortie.announce { "{1} wins the round.", { "team." .. winner } }
    end
    sortie.after(is_last and RESULT_SECONDS or PAUSE_SECONDS, begin_readying)
  end
  local deal = { world_saves = { ["rounds." .. winner] = rounds[winner] } }
  if is_last then
    deal = { sets = "played", world_saves = { ["rounds.west"] = 0, ["rounds.east"] = 0 },
      world_adds = { matches = 1 } }
    local winners = sides.accounts(winner)
    if #winners > 0 then
      deal.to, deal.adds = winners, { wins = 1 }
    end
  end
  phase = "over"
  if not sortie.deal(deal, tell) then
    tell(false)
  end
end

local function show_objective(team, own, theirs)
  local words = own > theirs and "You hold {1}, {2} against {3}. Stay on it."
    or theirs > own and "They hold {1}, {3} against {2}. Take it back!"
    or "Take {1}: the team with more soldiers on it scores."
  sortie.objective { team = team, text = { words, { ground.title }, own, theirs }, at = ground.marker,
    progress = points[team], goal = POINTS_TO_WIN }
end

local function follow_round()
  local present = {}
  for _, team in ipairs(sides.TEAMS) do
    present[team] = sortie.count { team = team, inside = ground.room }
  end
  for _, team in ipairs(sides.TEAMS) do
    local other = sides.OTHER[team]
    points[team] = points[team] + (present[team] > present[other] and 1 or 0)
    show_objective(team, present[team], present[other])
  end
  sides.send(ground.room)
  local leader = points.west > points.east and "west" or "east"
  if points[leader] >= POINTS_TO_WIN or (seconds_left <= 0 and points.west ~= points.east) then
    win_round(leader)
  end
end

sortie.every(1, function()
  if not phase or phase == "over" then
    return
  end
  seconds_left = seconds_left - 1
  sides.even_up()
  if phase == "round" then
    follow_round()
  elseif seconds_left <= 0 then
    begin_round()
  else
    sides.halt()
  end
  show_scores()
end)

sortie.on("entered", function(event)
  if not phase then
    begin_readying()
  elseif sortie.squad(event.squad) then
    receive(event.squad)
  end
end)

sortie.on("interacted", function(event)
  if event.name == "Armourer" and sortie.squad(event.squad) and sides.is_at_home(event.squad) then
    outfits.offer(event.squad)
  end
end)

sortie.on("wiped", function(event)
  if event.player and sortie.squad(event.squad) then
    outfits.restock(event.squad)
  end
end)
