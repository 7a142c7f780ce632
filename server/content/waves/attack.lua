-- The ten waves. Each group of a wave comes once for each player who is there to meet it, from the
-- wave's sides in turn.
local company = require "company"
local game = require "game"
local attack = {}

local FIRST_GROUP_SECONDS = 3
local GROUP_SECONDS = 11
local STRAGGLERS = 3
local KILL_POINTS = 10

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
  { title = "The horde", sides = 4, advice = "They come from everywhere. Fall back on the radio.",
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

-- A large company is given more ground to cover.
local function count_sides(wave)
  return math.min(4, wave.sides * (#sortie.players() > 2 and 2 or 1))
end

function attack.forecast(number)
  return WAVES[number].title, FRONTS[count_sides(WAVES[number])][game.side()]
end

function attack.advice(number)
  return WAVES[number].advice
end

-- The rest take what this gives, which is plain data.
function attack.launch(number)
  sortie.announce { "Wave {1}: {2}", number, { WAVES[number].title } }
  return { number = number, began = sortie.time(), groups = 0, copies = 1, turn = 0, carried = 50,
    side = game.SIDES[game.side()], kills = 0, points = 0 }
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

local function send(fight, units)
  local turn = fight.turn % count_sides(WAVES[fight.number])
  fight.turn, fight.side = fight.turn + 1, game.SIDES[(game.side() - 1 + turn) % #game.SIDES + 1]
  sortie.spawn { at = fight.side, units = units, goal = "Radio" }
end

function attack.go_on(fight)
  local wave = WAVES[fight.number]
  local due = fight.began + FIRST_GROUP_SECONDS + fight.groups * GROUP_SECONDS
  if fight.groups == #wave or sortie.time() < due then
    return
  end
  fight.copies = company.call_roll(fight.groups == 0 and FIRST_GROUP_SECONDS or GROUP_SECONDS, 1 / #wave)
  fight.groups = fight.groups + 1
  for copy = 1, fight.copies do
    local units
    units, fight.carried = scaled(wave[fight.groups], fight.carried)
    send(fight, units)
    if fight.groups == wave.boss_at and copy % 2 == 1 then
      send(fight, { "warlord" })
    end
  end
  if fight.groups == wave.boss_at then
    sortie.announce("The warlord is here!")
  end
end

function attack.count_kill(fight)
  fight.kills, fight.points = fight.kills + 1, fight.points + KILL_POINTS / fight.copies
end

function attack.is_beaten(fight)
  return fight.groups == #WAVES[fight.number] and sortie.count { team = "hostile" } == 0
end

local function count_to_come(fight)
  local wave, count, carried = WAVES[fight.number], 0, fight.carried
  for i = fight.groups + 1, #wave do
    local units
    units, carried = scaled(wave[i], carried)
    count = count + #units * fight.copies
  end
  return count
end

function attack.show(fight, is_radio_under_fire)
  local left, to_come = sortie.soldiers { team = "hostile" }, count_to_come(fight)
  local objective = { progress = fight.kills, goal = fight.kills + #left + to_come }
  if is_radio_under_fire then
    objective.text, objective.at = "They are shooting at the radio! Stop them.", "Radio"
  elseif to_come == 0 and #left <= STRAGGLERS * fight.copies then
    objective.text, objective.at = "Finish off the last of them.", left[1].at
  else
    objective.text, objective.at = "Guard the radio. The marker shows where more are coming.",
      fight.side .. " gate"
  end
  sortie.objective(objective)
end

return attack
