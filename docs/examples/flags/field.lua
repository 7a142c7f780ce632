-- Capture the flag. A flag is an object, which goes with its carrier and falls where they fall.
local CAPTURES = 3
local REACH = 1.2
local OTHER = { red = "blue", blue = "red" }

-- The flags are saved with the map, so only the score needs keeping.
local state = sortie.state
state.score = state.score or { red = 0, blue = 0 }

local function soldier_near(team, place)
  return sortie.soldiers { team = team, near = place, within = REACH }[1]
end

local function is_home(team)
  local flag, base = sortie.object(team .. "_flag"), sortie.object(team .. "_base")
  return not flag.carrier and flag.at[1] == base.at[1] and flag.at[2] == base.at[2]
end

local function bring_home(team)
  sortie.change(team .. "_flag", { at = team .. "_base" })
end

local function send_if_a_bot(squad, place)
  if not sortie.squad(squad).player then
    sortie.send(squad, place)
  end
end

local function capture(team, carrier)
  bring_home(OTHER[team])
  send_if_a_bot(carrier.squad, OTHER[team] .. "_base")
  state.score[team] = state.score[team] + 1
  sortie.announce { "A capture for {1}", team }
  if state.score[team] == CAPTURES then
    sortie.win(team, "Three flags")
    state.next_round = sortie.time() + 10 -- a timer would not outlast a restart of the server
  end
end

local function carry(team, carrier)
  sortie.modify(carrier.id, { speed = 2.5 }, 0.5) -- it wears off once the flag is gone
  sortie.objective { team = team, text = "Bring it home", at = team .. "_base" }
  if sortie.count { squad = carrier.squad, near = team .. "_base", within = REACH } > 0 then
    capture(team, carrier)
  end
end

local function watch_flag(owner)
  local flag, rival = sortie.object(owner .. "_flag"), OTHER[owner]
  local carrier = flag.carrier and sortie.soldier(flag.carrier)
  if carrier then
    return carry(rival, carrier)
  end
  sortie.objective { team = rival, text = "Take their flag", at = owner .. "_base" }
  local thief = soldier_near(rival, flag.id)
  if thief then
    sortie.change(flag.id, { carrier = thief.id })
    send_if_a_bot(thief.squad, rival .. "_base")
    sortie.announce { "The {1} flag is taken", owner }
  elseif not is_home(owner) and soldier_near(owner, flag.id) then
    bring_home(owner)
    sortie.announce { "The {1} flag is back", owner }
  end
end

sortie.on("dropped", function() sortie.announce("A flag is down") end)

sortie.every(0.1, function()
  if not state.next_round then
    watch_flag("red")
    watch_flag("blue")
  elseif sortie.time() > state.next_round then
    state.score, state.next_round = { red = 0, blue = 0 }, nil
    sortie.restart()
  end
  sortie.scores { { "red", state.score.red }, { "blue", state.score.blue } }
end)
