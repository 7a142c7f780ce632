-- The ten waves. Each group of a wave comes once for each player, from the wave's sides in turn.
local game = require "game"
local attack = {}

local MOST_SQUADS = 8
local GROUP_SECONDS = 11
local STRAGGLERS = 3

local WAVES = {
  { title = "Thugs", sides = 1, advice = "Stand behind crates or walls, where most bullets miss.",
    "thug:3", "thug:3", "thug:4" },
  { title = "Cutthroats", sides = 1,
    advice = "They are fast, and have only knives. Stand back from the gate.",
    "cutthroat:4", "thug:2, cutthroat:2", "cutthroat:5" },
  { title = "Raiders", sides = 2, advice = "They bunch up in a gate. That is the time for a frag.",
    "raider:3", "raider:2, thug:2", "raider:3", "thug:2, doorman:1" },
  { title = "Ironclads", sides = 1,
    advice = "Light fire does them little harm. Use a frag, a marksman or a scout.",
    "ironclad:2, thug:1", "ironclad:2, sawbones:1", "thug:3", "ironclad:3" },
  { title = "Snipers", sides = 2,
    advice = "They outrange you. Keep off the roads, or throw smoke and close in.",
    "raider:3", "sniper:2", "cutthroat:4", "sniper:2, raider:1", "thug:4" },
  { title = "Bombers", sides = 2,
    advice = "They throw at whoever stands still. Spread out, and have medkits.",
    "bomber:2, thug:2", "bomber:1, raider:3", "doorman:3", "bomber:2, raider:2", "cutthroat:4" },
  { title = "The horde", sides = 4, advice = "They come from everywhere. Fall back on the square.",
    "cutthroat:6", "thug:6", "cutthroat:6", "thug:4, doorman:2", "cutthroat:7", "thug:6" },
  { title = "Machine guns", sides = 2,
    advice = "They pin you down. Flash them, or come at them from the side.",
    "nest:2, raider:2", "raider:3, sawbones:1", "nest:2, ironclad:2", "doorman:3, bomber:1",
      "nest:2, raider:2" },
  { title = "The old guard", sides = 4,
    advice = "The best that they have. Keep a few grenades for what follows.",
    "ironclad:3, sawbones:1", "raider:4, bomber:1", "sniper:2, raider:2", "cutthroat:7", "ironclad:2, nest:2",
    "doorman:3, raider:2" },
  { title = "The warlord", sides = 4, advice = "Flash him, frag him, and flash him again.", boss_at = 3,
    "raider:4, bomber:1", "cutthroat:6", "ironclad:2, sawbones:1", "thug:5", "raider:3, nest:1",
      "cutthroat:6" },
}
attack.LAST = #WAVES

local FRONTS = {
  [1] = { "the north", "the east", "the south", "the west" },
  [2] = { "the north and the east", "the east and the south", "the south and the west",
    "the west and the north" },
  [4] = { "all sides", "all sides", "all sides", "all sides" },
}

local squads, total, to_come, timers, newest_side = 1, 0, 0, {}, nil

local function count_players()
  return math.max(1, math.min(#sortie.players(), MOST_SQUADS))
end

-- A large company is given more ground to cover.
local function count_sides(wave)
  return math.min(4, wave.sides * (count_players() > 2 and 2 or 1))
end

-- As they were when the wave began.
function attack.squads()
  return squads
end

function attack.forecast(number)
  return WAVES[number].title, FRONTS[count_sides(WAVES[number])][game.side()]
end

function attack.advice(number)
  return WAVES[number].advice
end

-- What is lost in rounding is carried to the next, so that small groups grow and shrink too.
local function scaled(group, carried)
  local units = {}
  for _, part in ipairs(string.split(group, ", ")) do
    local unit, count = table.unpack(string.split(part, ":"))
    carried = carried + tonumber(count) * game.level().strength
    for _ = 1, carried // 100 do
      table.insert(units, unit)
    end
    carried = carried % 100
  end
  return units, carried
end

local function send_later(seconds, side, units)
  total, to_come = total + #units, to_come + 1
  table.insert(timers, sortie.after(seconds, function()
    to_come, newest_side = to_come - 1, side
    sortie.spawn { at = side, units = units, goal = "Radio" }
    if units[1] == "warlord" then
      sortie.announce("The warlord is here!")
    end
  end))
end

function attack.launch(number)
  local wave, carried, turn = WAVES[number], 50, 0
  local function next_side()
    turn = turn + 1
    return game.SIDES[(game.side() - 1 + (turn - 1) % count_sides(wave)) % #game.SIDES + 1]
  end
  squads, total, newest_side = count_players(), 0, game.SIDES[game.side()]
  for i, group in ipairs(wave) do
    local seconds = 3 + (i - 1) * GROUP_SECONDS
    for copy = 1, squads do
      local units
      units, carried = scaled(group, carried)
      send_later(seconds + copy / 2, next_side(), units)
      if i == wave.boss_at and copy % 2 == 1 then
        send_later(seconds, next_side(), { "warlord" })
      end
    end
  end
  sortie.announce { "Wave {1}: {2}", number, { wave.title } }
end

function attack.is_beaten()
  return to_come == 0 and sortie.count { team = "hostile" } == 0
end

function attack.call_off()
  for _, timer in ipairs(timers) do
    sortie.cancel(timer)
  end
  timers, to_come = {}, 0
end

function attack.show(kills, is_breached)
  local left = sortie.soldiers { team = "hostile" }
  local objective = { progress = kills, goal = total }
  if is_breached then
    objective.text, objective.at = "They are wrecking the radio! Clear the square.", "Radio"
  elseif to_come == 0 and #left <= STRAGGLERS * squads then
    objective.text, objective.at = "Finish off the last of them.", left[1].at
  else
    objective.text, objective.at = "Hold the square. The marker shows where more are coming.",
      newest_side .. " gate"
  end
  sortie.objective(objective)
end

return attack
