-- The game: a lobby, a break, a wave, a break, until the tenth wave is beaten or the radio is lost.
-- Each map's script runs this, and the one that was voted for plays while the others send everyone
-- there.
local attack = require "attack"
local company = require "company"
local defences = require "defences"
local game = require "game"
local records = require "records"
local stores = require "stores"
local siege = {}

local BEAT_SECONDS = 0.5
local STARTING_SECONDS = 25 -- from the first player's call, if the others make none
local RESULT_SECONDS = 12
local PAR_SECONDS = 90
local RADIO_HP = 2000 -- for each squad, up to eight

-- `game` is the number of the one that this map is set up for, `fight` the wave that is on, and
-- `shown_until` the end of a result's time on the screen.
local state = sortie.state
local here
local is_in_lobby, is_saving = false, false
local ready, starts_at = {}, nil -- of a break

-- In hundredths.
local function radio_health()
  local radio = sortie.object("Radio")
  return not state.fight and game.radio() or radio and math.ceil(100 * radio.hp / radio.max_hp) or 0
end

local function set_up_radio()
  local hp = RADIO_HP * math.max(1, math.min(#sortie.players(), 8))
  sortie.change("Radio", { hp = hp })
  sortie.hurt(sortie.object("Radio").id, hp * (100 - game.radio()) // 100)
end

local function score()
  return game.score() + (state.fight and math.floor(state.fight.points + 0.001) * game.level().worth or 0)
end

local function show_gauges()
  local health = radio_health()
  sortie.counter("wave", { text = "Wave", value = game.wave(), most = attack.LAST })
  sortie.meter("radio",
    { text = "Radio", value = health, most = 100, colour = health > 33 and "green" or "red" })
  sortie.counter("score", { text = "Score", value = score() })
  sortie.counter("best", { text = "Best", value = records.best(), colour = "grey" })
end

local function hide_gauges()
  sortie.meter("radio")
  for _, id in ipairs { "wave", "score", "best" } do
    sortie.counter(id)
  end
end

local function begin_break()
  state.fight, ready, starts_at = nil, {}, nil
  for _, squad in ipairs(sortie.players()) do
    company.muster(squad)
  end
  defences.mend()
  sortie.refresh()
end

local function begin_wave()
  set_up_radio()
  state.fight = attack.launch(game.wave())
  company.begin_wave()
  sortie.clock("start")
  sortie.sound("alarm")
  sortie.refresh()
end

-- Nothing else happens until the disk has answered. If it refuses, the next beat tries again.
local function conclude(deal, afterwards)
  is_saving = sortie.deal(deal, function(is_saved)
    is_saving = false
    if is_saved then
      afterwards()
    end
  end)
end

local function end_game(has_won, total, words)
  local wave, values = game.wave(), game.fresh_values()
  local place = records.enter(total, has_won and wave or wave - 1, company.names(), values)
  conclude({ world_saves = values, sets = has_won and "fort/held" or nil }, function()
    state.shown_until = sortie.time() + RESULT_SECONDS
    hide_gauges()
    sortie.objective { text = "A new game begins in a moment." }
    sortie.scores { { "Wave", { "{1}/{2}", wave, attack.LAST } }, { "Score", total },
      { "Best", records.best() }, { "Place", place or "-" } }
    if has_won then
      sortie.win(0, words)
    else
      sortie.lose(words)
    end
  end)
end

local function beat_wave()
  local haste = math.max(0, PAR_SECONDS - math.floor(sortie.time() - state.fight.began))
  local total = score() + (radio_health() + haste) * game.level().worth
  if game.wave() == attack.LAST then
    return end_game(true, total, "The warlord is down, and the radio is still on the air.")
  end
  conclude({ world_saves = game.values_after_wave(total, radio_health()) }, function() end)
end

local function follow_wave()
  local fight, radio = state.fight, sortie.object("Radio")
  for _, squad in ipairs(sortie.players()) do
    company.note(squad, BEAT_SECONDS)
  end
  if fight.number < game.wave() then -- that it was beaten is saved
    company.pay(fight.number)
    sortie.sound("progress")
    sortie.announce { "Wave {1} is beaten.", fight.number }
    begin_break()
  elseif not radio then
    end_game(false, score(), { "The radio was wrecked in wave {1}.", fight.number })
  elseif sortie.count { players = true } == 0 then
    end_game(false, score(), { "You were overrun in wave {1}.", fight.number })
  elseif attack.is_beaten(fight) then
    beat_wave()
  else
    attack.go_on(fight)
    fight.hit_at = radio.hp < (fight.radio_hp or 0) and sortie.time() or fight.hit_at
    fight.radio_hp = radio.hp
    attack.show(fight, fight.hit_at and sortie.time() < fight.hit_at + 3)
  end
end

local function show_break(willing, players)
  local title, front = attack.forecast(game.wave())
  local supplies = sortie.object("Supplies")
  sortie.clock("start", willing > 0 and { text = "Next wave", seconds = starts_at - sortie.time() } or nil)
  sortie.objective(willing > 0 and {
    text = { "{1}, from {2}. Use the radio if you are ready sooner.", { title }, { front } },
    at = "Radio", progress = willing, goal = players,
  } or {
    text = { "Next: {1}, from {2}. Use the radio when you are ready.", { title }, { front } }, at = "Radio",
  })
  sortie.objective { id = "prepare", optional = true, at = supplies and supplies.at or "Quartermaster",
    text = supplies and "Pick up the supplies." or "Spend your pay at the quartermaster's." }
  sortie.objective { id = "build", optional = true,
    text = sortie.holds("[barricade] | [mine] | [turret] | [floodlight]")
      and "Press I and click the ground, to build what you carry." or nil }
end

local function follow_break()
  local players, willing = sortie.players(), 0
  for _, squad in ipairs(players) do
    company.settle(squad)
    willing = willing + (ready[squad] and 1 or 0)
  end
  if willing > 0 and (willing == #players or sortie.time() >= starts_at) then
    sortie.objective { id = "prepare" }
    sortie.objective { id = "build" }
    return begin_wave()
  elseif sortie.object("Radio").hp < sortie.object("Radio").max_hp * game.radio() // 100 - 100 then
    set_up_radio() -- it has been mended
  end
  show_break(willing, #players)
end

local function open_lobby()
  if state.game then
    sortie.restart()
  end
  is_in_lobby, state.game, state.fight = true, nil, nil
  sortie.scores {}
  sortie.objective { text = "Vote for a map and an enemy." }
  game.open_lobby(function() is_in_lobby = false end)
end

local function begin_game()
  sortie.restart()
  state.game = game.number()
  company.begin_game()
  defences.begin_game()
  begin_break()
end

-- Brings this map into line with what is saved. True if a game is on here.
local function advance()
  if is_in_lobby or is_saving or sortie.time() < (state.shown_until or 0) then
    return false
  elseif game.map().name ~= here then
    for _, squad in ipairs(sortie.players()) do
      sortie.travel(squad, game.map().name)
    end
    return false
  elseif not game.is_on() then
    open_lobby()
    return false
  elseif state.game ~= game.number() then
    begin_game()
  end
  return true
end

function siege.call_wave(squad)
  starts_at = next(ready) and starts_at or sortie.time() + STARTING_SECONDS
  ready[squad] = true
end

local function on_interacted(event)
  local squad = event.squad
  if not (sortie.squad(squad) and state.game == game.number()) then
    return
  elseif event.name == "Radio" and not state.fight then
    sortie.menu(squad, { speaker = "Radio", text = attack.advice(game.wave()),
      answers = { { text = "We are ready", run = siege.call_wave }, { text = "Not yet" } } })
  elseif event.name == "Quartermaster" then
    sortie.panel(squad, stores.show)
  elseif event.name == "Best scores" then
    sortie.panel(squad, records.show())
  end
end

local function on_entered(event)
  if not sortie.squad(event.squad) then
    return
  elseif state.fight and state.game == game.number() then
    company.come_into_wave(event.squad, event.returned)
  elseif advance() then
    company.muster(event.squad)
    company.settle(event.squad) -- before it can give away what it had in an earlier game
  end
end

-- Its player may be gone by the next beat.
local function note_at_once(squad)
  if state.fight and squad and sortie.count { squad = squad, players = true, fallen = true } > 0 then
    company.note(squad, 0)
  end
end

function siege.play(map)
  here = map
  sortie.on("entered", on_entered)
  sortie.on("left", function(event) ready[event.squad] = nil end)
  sortie.on("interacted", on_interacted)
  sortie.on("hit", function(event) note_at_once((sortie.soldier(event.on) or {}).squad) end)
  sortie.on("spent", function(event) note_at_once(event.squad) end)
  sortie.on("killed", function(event)
    if state.fight and event.team ~= 0 then
      attack.count_kill(state.fight)
    end
  end)
  sortie.on("wiped", function(event)
    if event.player and sortie.count { players = true } > 0 then
      sortie.announce("Your squad is down. A friend can raise it, or it is back after this wave.",
        { squad = event.squad })
    end
  end)
  sortie.every(BEAT_SECONDS, function()
    if #sortie.players() > 0 and advance() then
      local follow = state.fight and follow_wave or follow_break
      show_gauges()
      follow()
    end
  end)
end

return siege
