-- The game: a break, a wave, a break, until the tenth wave is beaten or the square is lost.
--- sets: held
local attack = require "attack"
local game = require "game"
local records = require "records"
local sentries = require "sentries"
local stores = require "stores"

local STARTING_SECONDS = 25 -- from the first player's call, if the others make none
local RESULT_SECONDS = 12
local KILL_POINTS = 10
local PAR_SECONDS = 90

local phase = "break" -- or "wave"; or "over", while the end of either is being saved or shown
local ready, starts_at = {}, nil -- of a break
local radio, began, kills -- of a wave

local function points_so_far()
  return KILL_POINTS * kills // attack.squads()
end

local function score()
  return game.score() + (phase == "wave" and points_so_far() * game.level().worth or 0)
end

local function show_scores()
  sortie.scores {
    { "Wave", { "{1}/{2}", game.wave(), attack.LAST } },
    { "Radio", { "{1}%", phase == "wave" and math.ceil(radio) or game.radio() } },
    { "Score", score() },
    { "Best", records.best() },
  }
end

local function begin_break()
  phase, ready, starts_at = "break", {}, nil
  attack.call_off()
  for _, squad in ipairs(sortie.players()) do
    stores.muster(squad)
  end
  sentries.post()
end

local function begin_wave()
  phase, radio, began, kills = "wave", game.radio(), sortie.time(), 0
  attack.launch(game.wave())
end

-- It is offered to the disk until that takes it, so that no result is lost.
local function conclude(deal, afterwards)
  phase = "over"
  local function check(is_saved)
    if is_saved then
      afterwards()
    else
      sortie.after(2, function() conclude(deal, afterwards) end)
    end
  end
  if not sortie.deal(deal, check) then
    check(false)
  end
end

local function end_game(has_won, total, words)
  local wave, values = game.wave(), game.fresh_values()
  local place = records.enter(total, has_won and wave or wave - 1, values)
  show_scores()
  attack.call_off()
  conclude({ world_saves = values, clears = sentries.FLAGS, sets = has_won and "held" or nil }, function()
    sortie.objective { text = "A new game begins in a moment." }
    sortie.scores { { "Wave", { "{1}/{2}", wave, attack.LAST } }, { "Score", total },
      { "Best", records.best() }, { "Place", place or "-" } }
    if has_won then
      sortie.win(0, words)
    else
      sortie.lose(words)
    end
    sortie.after(RESULT_SECONDS, function()
      sentries.dismiss()
      sortie.restart()
      begin_break()
    end)
  end)
end

local function beat_wave()
  local wave = game.wave()
  local haste = math.max(0, PAR_SECONDS - math.floor(sortie.time() - began))
  local total = score() + (math.ceil(radio) + haste) * game.level().worth
  if wave == attack.LAST then
    return end_game(true, total, "The warlord is down, and the fort has held.")
  end
  conclude({ world_saves = game.values_after_wave(total, math.ceil(radio)) }, function()
    sortie.announce { "Wave {1} is beaten. Pay: {2} gold each.", wave, stores.pay_for(wave) }
    begin_break()
  end)
end

local function follow_wave(seconds)
  local intruders = sortie.count { team = "hostile", inside = "square" }
  radio = math.max(0, radio - seconds * intruders / attack.squads())
  if radio == 0 then
    end_game(false, score(), { "The radio was wrecked in wave {1}.", game.wave() })
  elseif sortie.count { players = true } == 0 then
    end_game(false, score(), { "You were overrun in wave {1}.", game.wave() })
  elseif attack.is_beaten() then
    beat_wave()
  else
    attack.show(kills, intruders > 0)
  end
end

local function follow_break()
  local players, willing = sortie.players(), 0
  for _, squad in ipairs(players) do
    willing = willing + (ready[squad] and 1 or 0)
  end
  if willing > 0 and (willing == #players or sortie.time() >= starts_at) then
    return begin_wave()
  end
  local title, front = attack.forecast(game.wave())
  sortie.objective(willing > 0 and {
    text = { "{1}, from {2}, in {3} s. Use the radio if you are ready sooner.", { title }, { front },
      math.ceil(starts_at - sortie.time()) },
    at = "Radio", progress = willing, goal = #players,
  } or {
    text = { "Next: {1}, from {2}. Spend your gold in the two huts, then use the radio.", { title },
      { front } },
    at = "Radio",
  })
end

local function call_wave(squad)
  starts_at = next(ready) and starts_at or sortie.time() + STARTING_SECONDS
  ready[squad] = true
end

local function use_radio(squad)
  if phase ~= "break" then
    return
  end
  local answers = { { text = "We are ready", run = call_wave }, { text = "Not yet" } }
  for number, level in ipairs(game.wave() == 1 and game.LEVELS or {}) do
    if level ~= game.level() then
      table.insert(answers, { text = level.offer, run = function()
        if phase == "break" and game.wave() == 1 then
          sortie.save("level", number)
        end
        use_radio(squad)
      end })
    end
  end
  sortie.menu(squad, {
    speaker = "Radio",
    text = { "Difficulty: {1}. {2}", { game.level().title }, { attack.advice(game.wave()) } },
    answers = answers,
  })
end

local function is_break()
  return phase == "break"
end

local COUNTERS = {
  ["Radio"] = use_radio,
  ["Best scores"] = records.show,
  ["Quartermaster"] = function(squad) stores.sell_kit(squad, is_break) end,
  ["Drill sergeant"] = function(squad) stores.hire(squad, is_break) end,
}

sortie.on("interacted", function(event)
  if COUNTERS[event.name] and sortie.squad(event.squad) then
    COUNTERS[event.name](event.squad)
  end
end)

sortie.on("entered", function(event)
  if not sortie.squad(event.squad) then
    return
  end
  stores.settle(event.squad)
  if phase == "break" then
    stores.muster(event.squad)
  end
  sortie.announce("Keep them out of the paved square: whoever stands in it wrecks the radio.",
    { squad = event.squad })
end)

sortie.on("left", function(event) ready[event.squad] = nil end)

sortie.on("killed", function(event)
  if phase == "wave" and event.team ~= 0 then
    kills = kills + 1
  end
end)

sortie.on("wiped", function(event)
  if event.player and sortie.count { players = true } > 0 then
    sortie.announce("Your squad is down. A friend can raise it, or it is back after this wave.",
      { squad = event.squad })
  end
end)

sortie.every(0.5, function()
  if phase == "over" or #sortie.players() == 0 then
    return
  end
  for _, squad in ipairs(sortie.players()) do
    stores.settle(squad)
  end
  show_scores()
  if phase == "wave" then
    follow_wave(0.5)
  else
    follow_break()
  end
end)

sentries.post()
