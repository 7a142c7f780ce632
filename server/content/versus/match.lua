-- A match: a lobby, and then rounds until a team has won three. Each map's script runs this, and the
-- one that was voted for plays while the others send everyone there. The rounds won are saved
-- values, and the round in hand is in the map's state.
local outfits = require "outfits"
local sides = require "sides"
local match = {}

local MAPS = { "town", "harbour", "works" }
local MAP_TITLES = { "The town", "The harbour", "The works" }
local MODES = { require "holding", require "flags" }

local ROUNDS_TO_WIN = 3
local LOBBY_SECONDS = 12
local READYING_SECONDS = 10
local ROUND_SECONDS = 180 -- after which whoever leads has won
local PAUSE_SECONDS = 5
local RESULT_SECONDS = 15

-- `phase` is "readying", "round" or "pause", and `round` says which round all this is about.
local state = sortie.state
local here, grounds
local is_in_lobby = false
local quitters = {} -- by squad: those who have asked the referee for the lobby

local function chosen_map()
  return MAPS[sortie.saved("map")] or MAPS[1]
end

local function mode()
  return MODES[sortie.saved("mode")] or MODES[1]
end

local function rounds_won(team)
  return sortie.saved("rounds." .. team)
end

local function round_number()
  return rounds_won("west") + rounds_won("east") + 1
end

-- No other round of any match has it.
local function round_id()
  return 2 * ROUNDS_TO_WIN * sortie.saved("begun") + round_number()
end

local function is_on()
  return sortie.saved("on") > 0 or round_number() > 1
end

local function ground()
  return grounds[(sortie.saved("matches") + round_number() - 1) % #grounds + 1]
end

local function show_gauges()
  for _, team in ipairs(sides.TEAMS) do
    sortie.counter(team, { text = "team." .. team, value = state.points[team], colour = team })
    sortie.counter("rounds." .. team,
      { text = "Rounds", value = rounds_won(team), most = ROUNDS_TO_WIN, colour = team })
    sortie.clock("round",
      { text = "Time", seconds = math.max(0, state.seconds_left), stopped = state.phase == "pause" })
  end
end

local function hide_gauges()
  for _, team in ipairs(sides.TEAMS) do
    sortie.counter(team)
    sortie.counter("rounds." .. team)
  end
  sortie.clock("round")
end

-- The lobby

local function number_of(list, wanted)
  for number, item in ipairs(list) do
    if item == wanted then
      return number
    end
  end
end

local function open_lobby()
  local maps = { title = "Map", usual = number_of(MAPS, here), table.unpack(MAP_TITLES) }
  local modes = { title = "Game", usual = number_of(MODES, mode()), MODES[1].TITLE, MODES[2].TITLE }
  if state.round then
    sortie.restart()
  end
  is_in_lobby, state.round, state.phase = true, nil, nil
  sides.dismiss_stand_ins()
  hide_gauges()
  sortie.lock("gate")
  sortie.scores {}
  sortie.objective { text = "Choose a team, and vote for a map and a game." }
  sortie.lobby { title = "Versus", seconds = LOBBY_SECONDS, votes = { map = maps, mode = modes },
    text = "The server's own squads fill the empty places.",
    start = function(chosen)
      is_in_lobby = false
      sortie.deal { world_adds = { begun = 1 },
        world_saves = { on = 1, map = number_of(maps, chosen.map), mode = number_of(modes, chosen.mode) } }
      match.advance()
    end }
end

local function count_quitters()
  local count = 0
  for _ in pairs(quitters) do
    count = count + 1
  end
  return count
end

-- It takes everyone, so that nobody gets out of losing.
local function ask_for_lobby(squad)
  quitters[squad] = true
  sortie.announce { "{1} asks the referee for a new match: {2} of {3} have.", sortie.squad(squad).name,
    count_quitters(), #sortie.players() }
  if count_quitters() == #sortie.players() then
    quitters = {}
    sortie.deal { world_saves = { on = 0, ["rounds.west"] = 0, ["rounds.east"] = 0 } }
  end
end

local function consult_referee(squad)
  sortie.menu(squad, { speaker = "Referee",
    text = "If every player asks, I stop this match, and you can choose teams and a map again.",
    answers = { { text = "Stop the match", run = ask_for_lobby }, { text = "Play on" } } })
end

-- Players

-- A round that is under way counts as missed, so that nobody joins the winners at the last moment.
local function note_stint(squad)
  local stint, team = sortie.saved("stint", squad), sides.of(squad)
  if stint == 0 or stint.match ~= sortie.saved("begun") or stint.team ~= team then
    stint = { match = sortie.saved("begun"), team = team,
      missed = rounds_won(team) + (state.phase == "round" and 1 or 0) }
  end
  sortie.deal { to = squad, saves = { stint = stint, round = state.round } }
end

local function has_earned_the_win(squad)
  local stint = sortie.saved("stint", squad)
  return stint ~= 0 and (stint.missed <= 1 or stint.match == 0) -- 0.2 kept no count
end

local function receive(squad)
  sortie.place(squad, sides.of(squad))
  outfits.issue(squad)
  outfits.offer(squad)
  note_stint(squad)
  if state.phase == "round" then
    sides.hold_back(squad)
    sortie.announce("A round is on. You come in with the next reinforcements.", { squad = squad })
  end
end

local function on_entered(event)
  local squad = event.squad
  if not sortie.squad(squad) then
    return
  elseif chosen_map() ~= here then
    sortie.travel(squad, chosen_map())
  elseif not state.round or state.round ~= round_id() then
    sortie.place(squad, sides.of(squad))
    match.advance()
  elseif sortie.saved("round", squad) == state.round and (event.returned or state.phase ~= "round") then
    note_stint(squad) -- it has its wounds, and what was left of its kit
  else
    receive(squad)
  end
end

-- Rounds

local function begin_readying()
  sortie.restart()
  state.round, state.phase, state.seconds_left = round_id(), "readying", READYING_SECONDS
  state.points, state.kills = { west = 0, east = 0 }, { west = 0, east = 0 }
  sortie.scores {}
  sortie.lock("gate")
  mode().begin()
  for _, squad in ipairs(sortie.players()) do
    receive(squad)
  end
  sortie.announce { "Round {1}", round_number() }
end

local function begin_round()
  state.phase, state.seconds_left = "round", ROUND_SECONDS
  sortie.unlock("gate")
  sortie.open("gate")
  sortie.sound("go")
  sortie.announce("Go!")
end

local function show_result(winner, rounds)
  local rows = { { "team.west", rounds.west }, { "team.east", rounds.east } }
  for i, squad in ipairs(sortie.players()) do
    if i <= 10 then
      table.insert(rows, { { "{1}", sortie.squad(squad).name },
        { "Wins: {1}", sortie.saved("wins", squad) } })
    end
  end
  hide_gauges()
  sortie.scores(rows)
  sortie.objective { text = "A new match begins in a moment." }
  sortie.win(winner, { "{1} wins the match.", { "team." .. winner } })
end

local function deal_for_match(winner)
  local deal = { sets = "town/played", world_adds = { matches = 1 },
    world_saves = { on = 0, ["rounds.west"] = 0, ["rounds.east"] = 0 } }
  for _, squad in ipairs(sides.players(winner)) do
    if has_earned_the_win(squad) then
      deal.to, deal.adds = deal.to or {}, { wins = 1 }
      table.insert(deal.to, squad)
    end
  end
  return deal
end

-- If the disk refuses, the same round is still in hand after the pause, and is won again.
local function win_round(winner)
  local rounds = { west = rounds_won("west"), east = rounds_won("east") }
  rounds[winner] = rounds[winner] + 1
  local is_last = rounds[winner] == ROUNDS_TO_WIN
  state.phase, state.pause = "pause", is_last and RESULT_SECONDS or PAUSE_SECONDS
  sortie.deal(is_last and deal_for_match(winner) or { world_adds = { ["rounds." .. winner] = 1 } },
    function(is_saved)
      if is_saved and is_last then
        show_result(winner, rounds)
      elseif is_saved then
        show_gauges()
        sortie.announce { "{1} wins the round.", { "team." .. winner } }
      end
    end)
end

-- By points, and then by kills. Nil if they are level in both.
local function leader()
  for _, tally in ipairs { state.points, state.kills } do
    if tally.west ~= tally.east then
      return tally.west > tally.east and "west" or "east"
    end
  end
end

local function follow_round()
  mode().follow(state.points, ground())
  show_gauges()
  local team = leader()
  if team and (state.points[team] >= mode().GOAL or state.seconds_left <= 0) then
    win_round(team)
  end
end

-- Brings this map into line with what is saved. True if a round is on here.
function match.advance()
  if chosen_map() ~= here then
    state.round, state.phase = nil, nil
    for _, squad in ipairs(sortie.players()) do
      sortie.travel(squad, chosen_map())
    end
  elseif state.phase == "pause" or is_in_lobby then
    return false
  elseif not is_on() then
    open_lobby()
  elseif state.round ~= round_id() then
    begin_readying()
  end
  return state.round ~= nil
end

local function each_second()
  if state.phase == "pause" then
    state.pause = state.pause - 1
    state.phase = state.pause > 0 and "pause" or "round"
  end
  if #sortie.players() == 0 or not match.advance() then
    return
  end
  state.seconds_left = state.seconds_left - 1
  sides.even_up(state.phase == "round")
  outfits.keep_order(state.phase == "readying")
  if state.phase == "readying" and state.seconds_left <= 0 then
    begin_round()
  end
  if state.phase == "round" then
    return follow_round()
  end
  sides.halt()
  mode().brief(ground())
  show_gauges()
end

local function on_interacted(event)
  if not (state.round and sortie.squad(event.squad) and sides.is_at_home(event.squad)) then
    return
  elseif event.name == "Armourer" then
    outfits.offer(event.squad)
  elseif event.name == "Referee" then
    consult_referee(event.squad)
  end
end

local function on_killed(event)
  local team = state.phase == "round" and event.by_team and sides.TEAMS[event.by_team + 1]
  if team then
    state.kills[team] = state.kills[team] + 1
  end
end

-- A ground has a `room`, a `title`, and a `marker` at a place in it where a squad can stand.
function match.play(map, its_grounds)
  here, grounds = map, its_grounds
  sortie.on("entered", on_entered)
  sortie.on("left", function(event) quitters[event.squad] = nil end)
  sortie.on("interacted", on_interacted)
  sortie.on("killed", on_killed)
  sortie.every(1, each_second)
  sortie.every(0.2, function()
    if state.phase == "round" and state.round == round_id() then
      mode().watch(state.points)
    end
  end)
end

return match
