-- sortie.lobby: teams, votes, who is ready, and the host's kick. It is a panel like any script's.
local native = ...
local sortie, pairs, next = native.sortie, native.globals.pairs, native.globals.next
local ui = sortie.ui

local COUNTDOWN = 3 -- seconds, in which anyone can still hold it up
local PATIENCE = 60 -- seconds, for which half the players or fewer can
local MOST_LISTED = 64
local KEYS = { start = "function", title = "", text = "", least = "number", seconds = "number",
  votes = "table" }

local function check(desc)
  if type(desc) ~= "table" or not desc.start then
    error('sortie.lobby: it needs a table with a "start" function', 0)
  end
  for key, value in pairs(desc) do
    if KEYS[key] ~= "" and KEYS[key] ~= type(value) then
      error('sortie.lobby: "' .. native.globals.tostring(key) .. '" is no key of a lobby, or of another type',
        0)
    end
  end
end

local function count_votes(lobby, name, choice)
  local count = 0
  for _, player in pairs(lobby.players) do
    count = count + (player.votes[name] == choice and 1 or 0)
  end
  return count
end

-- A tie goes to the host's choice, or else to the usual one, or else to the first.
local function winners(lobby)
  local chosen, host = {}, lobby.players[sortie.host() or false]
  for name, choices in pairs(lobby.desc.votes or {}) do
    local most = -1
    for i, choice in ipairs(choices) do
      local count = count_votes(lobby, name, i) + (host and host.votes[name] == i and 0.5 or 0)
        + (choices.usual == i and 0.25 or 0)
      if count > most then
        chosen[name], most = choice, count
      end
    end
  end
  return chosen
end

local function stop(lobby)
  for _, handle in pairs(lobby.handles) do
    sortie.cancel(handle)
  end
  for squad in pairs(lobby.players) do
    sortie.close(squad)
  end
  lobby.players = {}
  sortie.clock("lobby")
end

local function start(lobby)
  local chosen = winners(lobby)
  stop(lobby)
  lobby.desc.start(chosen)
end

-- Each reason to start has a timer of its own, so that one player cannot wind them all back.
local function set_timer(lobby, name, seconds)
  if not (lobby.has_enough and seconds) then
    sortie.cancel(lobby.handles[name])
    lobby.handles[name], lobby.dues[name] = nil, nil
  elseif not lobby.handles[name] then
    lobby.handles[name] = sortie.after(seconds, function() start(lobby) end)
    lobby.dues[name] = sortie.time() + seconds
  end
end

-- After every change.
local function review(lobby)
  local count, ready, choosing, seconds = 0, 0, 0, lobby.desc.seconds
  for _, player in pairs(lobby.players) do
    count, ready = count + 1, ready + (player.is_ready and 1 or 0)
    choosing = choosing + (player.has_pressed and not player.is_ready and 1 or 0)
  end
  lobby.has_enough = count >= native.math.max(1, lobby.desc.least or 1)
  set_timer(lobby, "countdown", ready == count and COUNTDOWN)
  set_timer(lobby, "silence", choosing == 0 and seconds)
  set_timer(lobby, "patience", seconds and 2 * choosing <= count and seconds + PATIENCE)
  local due
  for _, time in pairs(lobby.dues) do
    due = native.math.min(time, due or time)
  end
  sortie.clock("lobby", due and { text = "lobby.title", seconds = native.math.max(0, due - sortie.time()) })
  sortie.refresh()
end

local function on_press(lobby, player, action)
  return function()
    player.has_pressed = true
    action()
    review(lobby)
  end
end

local function kick(lobby, squad, player)
  if lobby.players[squad] == player and sortie.squad(squad) then
    lobby.kicked[player.name], lobby.players[squad] = player.name ~= "" or nil, nil
    sortie.close(squad)
    sortie.kick(squad)
    review(lobby)
  end
end

local function list_players(lobby, team, viewer)
  local cards, host = {}, sortie.host()
  for squad, player in pairs(lobby.players) do
    if (not team or player.team == team.number) and #cards < MOST_LISTED // #lobby.teams then
      cards[#cards + 1] = ui.card { selected = squad == viewer,
        ui.icon { player.is_ready and "tick" or "clock", width = 1.4,
          colour = player.is_ready and "green" or "grey" },
        ui.text { "{1}", player.name },
        squad == host and ui.icon { "star", width = 1.2, colour = "yellow" },
        viewer == host and squad ~= host and ui.button { "lobby.kick", id = "kick " .. player.serial,
          run = function() kick(lobby, squad, player) end } }
    end
  end
  return cards
end

local function show_team(lobby, team, viewer)
  local player = lobby.players[viewer]
  return ui.column {
    team and ui.text { "team." .. team.name, large = true, colour = team.name },
    team and ui.button { "lobby.join", id = "join " .. team.name, disabled = player.team == team.number,
      run = on_press(lobby, player, function()
        sortie.set_team(viewer, team.number)
        player.team, player.is_ready = team.number, false
      end) },
    list_players(lobby, team, viewer),
  }
end

local function show_votes(lobby, player)
  local rows = {}
  for name, choices in pairs(lobby.desc.votes or {}) do
    rows[#rows + 1] = ui.row { ui.text { choices.title or name, width = 6, colour = "grey" },
      ui.each(choices, function(choice, i)
        return ui.card { id = name .. " " .. i, selected = (player.votes[name] or choices.usual) == i,
          ui.text { choice }, ui.text { count_votes(lobby, name, i), width = 1.5, right = true },
          run = on_press(lobby, player, function() player.votes[name] = i end) }
      end) }
  end
  return rows
end

local function show(lobby, viewer)
  local player, desc = lobby.players[viewer], lobby.desc
  return player and { title = desc.title or "lobby.title", width = 42, required = true,
    desc.text and ui.text { desc.text } or false,
    ui.row {
      ui.button { "lobby.ready", id = "ready", picture = player.is_ready and "tick" or nil,
        selected = player.is_ready, width = 9,
        run = on_press(lobby, player, function() player.is_ready = not player.is_ready end) },
      ui.text { lobby.dues.countdown and "lobby.starting" or next(lobby.dues) and "lobby.soon"
        or lobby.has_enough and "lobby.waiting" or "lobby.too_few",
        colour = next(lobby.dues) and "green" or "grey" },
      lobby.dues.silence and not player.is_ready and ui.button { "lobby.wait", id = "wait",
        run = on_press(lobby, player, function() player.is_ready = false end) },
      viewer == sortie.host() and ui.button { "lobby.start", id = "start", disabled = not lobby.has_enough,
        run = function() start(lobby) end },
    },
    show_votes(lobby, player),
    ui.list { ui.row { ui.each(lobby.teams, function(team) return show_team(lobby, team, viewer) end) } },
  }
end

local function admit(lobby, squad)
  local found = sortie.squad(squad)
  if found and lobby.kicked[found.name] then
    sortie.kick(squad)
  elseif found and not lobby.players[squad] then
    lobby.serial = lobby.serial + 1
    lobby.players[squad] = { name = found.name, team = found.team, votes = {}, serial = lobby.serial }
    review(lobby)
    sortie.panel(squad, function() return show(lobby, squad) end)
  end
end

local current

function sortie.lobby(desc)
  check(desc)
  if current then
    stop(current)
  end
  local lobby = { desc = desc, players = {}, kicked = {}, teams = {}, dues = {}, serial = 0 }
  for _, team in ipairs(sortie.teams()) do
    lobby.teams[#lobby.teams + 1] = not team.closed and team or nil
  end
  lobby.teams = #lobby.teams > 1 and lobby.teams or { false }
  lobby.handles = {
    entered = sortie.on("entered", function(event) admit(lobby, event.squad) end),
    left = sortie.on("left", function(event)
      lobby.players[event.squad] = nil
      review(lobby)
    end),
  }
  current = lobby
  for _, squad in ipairs(sortie.players()) do
    lobby.handles[squad] = sortie.after(0, function() admit(lobby, squad) end)
  end
end
