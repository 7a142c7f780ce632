-- A generated mission in play: its markers, clocks, alarm and stars, and its ending. The map's
-- objectives say what is to be done, and the goal's `during` adds what they cannot.
local mission = {}

local TICK = 0.5
local EXIT_RADIUS = 5
local STRAGGLER_SECONDS = 20
local HINT_SECONDS = 40 -- in an area, after which its marker narrows
local SHOCK_SECONDS, SHOCK_RADIUS = 10, 5
local CAMERA_SECONDS = 3 -- in which one that has seen somebody can still be shot
local FIRST_RESERVE_SECONDS, RESERVE_SECONDS = 10, 25
local RESERVES = { easy = 2, normal = 4, hard = 6 }
local MOST_SQUADS = 6 -- that bring more hostiles
local PAIR_SECONDS, PAIR_SECONDS_ALONE = 8, 45

local state, goal, steps, exits, cameras, on_end
local blasts = {}

function mission.distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2)
end

function mission.players_near(at, within)
  return sortie.count { players = true, near = at, within = within }
end

-- How many players have somebody standing.
function mission.squad_count()
  return math.min(#sortie.squads { players = true }, MOST_SQUADS)
end

-- The first player's soldier who is standing, if any is.
local function point_man()
  local squad = sortie.squads { players = true }[1]
  return squad and sortie.squad(squad).at
end

-- The squad of that `hostile` or `neutral`, with its `number`; nil if it is not on the map.
function mission.squad(name)
  local number = sortie.squad_of(name)
  local squad = number and sortie.squad(number)
  if squad then
    squad.number = number
  end
  return squad
end

-- Clocks run in the mission's own time, which stands still while nobody is on the map.
local function show_clock(id)
  local clock = state.clocks[id]
  sortie.clock(id, clock and { text = clock.text, seconds = mission.left(id), colour = "red" })
end

-- With no text, it takes the clock away.
function mission.clock(id, text, seconds)
  state.clocks[id] = text and { text = text, ends = state.time + seconds }
  show_clock(id)
end

-- Nil if there is no such clock.
function mission.left(id)
  return state.clocks[id] and math.max(0, state.clocks[id].ends - state.time)
end

function mission.raise_alarm()
  state.alarm = state.alarm or state.time
  if sortie.alarm() then
    sortie.set_alarm(true)
  end
end

function mission.nearest_exit(at)
  table.sort(exits, function(a, b) return mission.distance(a, at) < mission.distance(b, at) end)
  return exits[1]
end

function mission.is_at_exit(at)
  return mission.distance(mission.nearest_exit(at), at) < EXIT_RADIUS
end

-- One who is being led goes the last of the way alone, or would stop short, behind those who lead.
function mission.see_out(number, at)
  local exit = mission.nearest_exit(at)
  if mission.is_leaving and mission.distance(exit, at) < 2 * EXIT_RADIUS and not mission.is_at_exit(at) then
    sortie.follow(number)
    sortie.order(number, { order = "move", to = exit })
  end
end

-- The ways in that no player is near, the farthest from them first.
function mission.far_exits()
  local far = {}
  mission.nearest_exit(point_man() or exits[1])
  for i = #exits, 1, -1 do
    if i == #exits or mission.players_near(exits[i], 14) == 0 then
      table.insert(far, exits[i])
    end
  end
  return far
end

function mission.draw_reserve()
  local roster = mission.facts.reserves:split(";")
  state.drawn = state.drawn + 1
  return roster[state.drawn % #roster + 1]
end

-- Sends a squad there for each two squads of players, and gives their numbers. They take no stairs.
function mission.attack(at)
  local far, sent = mission.far_exits(), {}
  for i = 1, (mission.squad_count() + 2) // 2 do
    sent[i] = sortie.spawn { units = mission.draw_reserve(), at = far[state.drawn % #far + 1],
      goal = at[2] < mission.facts.ground_height and at or mission.facts.door }
  end
  return sent
end

local function show_stars()
  for i, star in ipairs(goal.stars or {}) do
    local verdict, progress, most = star.check(mission)
    state.stars[i] = state.stars[i] or verdict or state.is_won and star.keeps and "done" or false
    local is_counting = progress and not state.stars[i] or nil
    sortie.objective { id = "star" .. i, text = star.text, optional = true, done = state.stars[i] == "done",
      failed = state.stars[i] == "failed", progress = is_counting and math.min(progress, most),
      goal = is_counting and most }
  end
end

local function finish(is_won, reason)
  state.is_won = is_won
  show_stars()
  local outcome = { won = is_won, reason = reason, stars = is_won and 1 or 0, optional = {},
    seconds = math.ceil(state.time), alarm = state.alarm ~= nil, bonus = 0 }
  for i, star in ipairs(goal.stars or {}) do
    outcome.optional[i] = { text = star.text, done = is_won and state.stars[i] == "done" }
    outcome.stars = outcome.stars + (outcome.optional[i].done and 1 or 0)
  end
  if is_won then
    sortie.set("done")
    sortie.objective()
    outcome.holds_ground = not goal.way_out
    outcome.bonus = goal.bonus and goal.bonus(mission) or 0
  end
  for id in pairs(state.clocks) do
    mission.clock(id)
  end
  state.outcome = outcome
  if on_end then
    on_end(outcome)
  end
end

-- A mission can be lost only if the map's script is listening, since it must then offer another.
function mission.fail(reason)
  if on_end and not state.outcome then
    finish(false, reason)
  end
end

-- An area to search, which narrows to the very spot once a soldier is in its `room`, or has looked for
-- long. `at` is where the thing really is. Gives an objective, and whether it has been found.
function mission.search(id, aim)
  local spent = state.searched[id] or 0
  if aim.room and sortie.count { players = true, inside = aim.room } > 0 then
    spent = HINT_SECONDS
  elseif spent < HINT_SECONDS and mission.players_near(aim.centre, aim.radius) > 0 then
    spent = spent + TICK
  end
  state.searched[id] = spent
  if spent >= HINT_SECONDS or mission.distance(aim.at, aim.centre) > aim.radius then
    return { text = aim.text, at = aim.at }, spent >= HINT_SECONDS
  end
  return { text = aim.text, at = aim.centre, radius = aim.radius }, false
end

-- Of a post: where any of its squads is still standing.
local function whereabouts(object)
  for squads = 1, object.type == "hostile" and 8 or 0 do
    local name = squads == 1 and object.name or object.name .. "+" .. squads
    local squad = sortie.object(name) and mission.squad(name)
    if squad and squad.standing > 0 then
      return squad.at
    end
  end
  return object.at
end

local function aim_of(number)
  local step = steps[number]
  local given = step.properties
  if not given._room then
    return { text = given.text, at = step.at }
  end
  local object = sortie.object(given._object)
  local aim, is_found = mission.search(number, { text = given.text, room = given._room, centre = step.at,
    radius = tonumber(given._radius), at = whereabouts(object) })
  if is_found and object.properties.hidden == "true" then
    sortie.change(object.id, { hidden = "" })
  end
  return aim
end

-- The first that is not done, and perhaps the one after it. The rest can be stumbled on.
local function follow_steps()
  local first, second, done = nil, nil, 0
  for number, step in ipairs(steps) do
    if sortie.holds(step.properties.done) then
      done = done + 1
    else
      local aim = aim_of(number)
      second = second or first and first.beside == number and aim
      first = first or { aim = aim, beside = step.properties._beside and number + 1 }
    end
  end
  if first and goal.counts then
    first.aim.progress, first.aim.goal = done, #steps
  end
  return first and first.aim, second or nil
end

-- Two things that must be done together, each of which sets its flag. True once they have been.
function mission.at_once(first, second)
  local done = sortie.flag(first) and first or sortie.flag(second) and second
  if sortie.flag(first) and sortie.flag(second) then
    mission.clock("pair")
    return true
  elseif done and not mission.left("pair") then
    mission.clock("pair", "The other one", mission.squad_count() > 1 and PAIR_SECONDS or PAIR_SECONDS_ALONE)
  elseif done and mission.left("pair") == 0 and sortie.clear(done) then
    mission.clock("pair")
    mission.raise_alarm()
    sortie.announce "Too far apart: it has reset itself, and they know."
  end
  return false
end

-- Something that lies at `at` until a soldier walks up to it, and falls where they fall. Gives an
-- objective while nobody has it.
function mission.carry(at, text)
  state.parcel = state.parcel or sortie.create { type = "parcel", name = "parcel", at = at }
  local parcel = sortie.object(state.parcel)
  local carrier = parcel.carrier and sortie.soldier(parcel.carrier)
  if not carrier or carrier.hp == 0 then
    carrier = sortie.soldiers { players = true, near = parcel.at, within = 2 }[1]
    sortie.change(parcel.id, carrier and { carrier = carrier.id } or { at = parcel.at })
  end
  return not carrier and { text = text, at = parcel.at } or nil
end

local function is_everyone_out()
  local out = 0
  for _, exit in ipairs(exits) do
    out = out + mission.players_near(exit, 2 * EXIT_RADIUS)
  end
  for _, id in ipairs(state.fallen) do
    local soldier = sortie.soldier(id)
    if soldier and soldier.hp == 0 and not soldier.dead and not mission.is_at_exit(soldier.at) then
      return false
    end
  end
  return out >= sortie.count { players = true }
end

-- Once what the mission came for is out, the rest are waited for, though not for long.
local function leave()
  local cargo = state.parcel and sortie.object(state.parcel).at or goal.cargo and goal.cargo(mission)
  local is_out = cargo and mission.is_at_exit(cargo)
  for _, exit in ipairs(cargo and {} or exits) do
    is_out = is_out or mission.players_near(exit, EXIT_RADIUS) > 0
  end
  if is_out and (is_everyone_out() or mission.left("leaving") == 0) then
    finish(true, goal.won)
  elseif (is_out or false) ~= (mission.left("leaving") ~= nil) then
    mission.clock("leaving", is_out and "Leaving in" or nil, STRAGGLER_SECONDS)
  end
  return { text = goal.way_out, at = mission.nearest_exit(cargo or point_man() or exits[1]) }
end

local function heed_alarm()
  if not state.alarm and (sortie.alarm() == "raised" or sortie.flag("alarm")) then
    state.alarm = state.time
  end
  local most = mission.facts.cut_off and 0 or RESERVES[mission.facts.difficulty]
  if state.alarm and state.reserves < most and not goal.has_no_reserves and point_man()
    and state.time >= state.alarm + FIRST_RESERVE_SECONDS + state.reserves * RESERVE_SECONDS then
    state.reserves = state.reserves + 1
    mission.attack(state.trouble or point_man())
    sortie.announce "Their reserves are coming."
  end
end

local SWEEP = { 0, 12, 24, 36, 24, 12, 0, -12, -24, -36, -24, -12 } -- degrees, a second each

local function sweep_cameras()
  for _, camera in ipairs(state.time % 1 == 0 and not state.is_blind and cameras or {}) do
    local rests = camera.properties._rests
    if rests and sortie.object(camera.id) then
      sortie.change(camera.id, { facing = rests + SWEEP[state.time // 1 % #SWEEP + 1] })
    end
  end
end

local function tick()
  if state.outcome or sortie.count { players = true } == 0 then
    return
  end
  state.time = state.time + TICK
  heed_alarm()
  sweep_cameras()
  local locked = mission.facts.locked
  if locked and not sortie.flag("key") and sortie.count { players = true, inside = locked } > 0 then
    sortie.set("key")
  end
  local aim, second = follow_steps()
  if goal.during then
    local own, own_second = goal.during(mission, aim == nil)
    aim, second = own or aim, own_second or not own and second or nil
  end
  if state.outcome then
    return
  elseif not aim and not goal.way_out then
    return finish(true, goal.won)
  end
  mission.is_leaving = not aim
  aim = aim or leave()
  if not state.outcome then
    sortie.objective(aim)
    second = second or {}
    second.id = "beside"
    sortie.objective(second)
    show_stars()
  end
end

-- Of a `killed` event: whether it was a hostile, and no neutral, whom the players put down.
function mission.is_enemy(event)
  return event.by_team == 0 and event.team ~= 0 and event.squad
    and sortie.count { squad = event.squad, team = "neutral", fallen = true } == 0
end

local function count_kill(event)
  local victim = event.squad and sortie.squad(event.squad)
  if victim and victim.player then
    state.falls = state.falls + 1
    state.fallen[(state.falls - 1) % 64 + 1] = event.id
  elseif mission.is_enemy(event) then
    state.kills, state.trouble = state.kills + 1, event.at
    local shocked, blasted = 0, 0
    for _, blast in ipairs(blasts) do
      if sortie.time() < blast.time + SHOCK_SECONDS
        and mission.distance(blast.at, event.at) < SHOCK_RADIUS then
        shocked, blasted = 1, blast.item == "charge" and 1 or blasted
      end
    end
    state.shocked, state.blasted = state.shocked + shocked, state.blasted + blasted
  end
end

local function note_blast(event)
  local thrower = sortie.soldier(event.by)
  if thrower and thrower.team == 0 and event.item ~= "smoke" then
    table.insert(blasts, 1, { time = sortie.time(), at = event.at, item = event.item })
    blasts[9], state.has_blasted = nil, true
  end
end

local function heed_camera(event)
  if event.name ~= "camera" or state.alarm then
    return
  end
  sortie.announce("A camera has seen you. Shoot it, quickly.", { squad = event.squad })
  sortie.after(CAMERA_SECONDS, function()
    if not state.is_blind and sortie.object(event.id) then
      state.trouble = event.at
      mission.raise_alarm()
    end
  end)
end

local function listen()
  sortie.on("killed", count_kill)
  sortie.on("blast", note_blast)
  sortie.on("spotted", heed_camera)
  sortie.on("interacted", function(event)
    if event.name == "fuses" and not state.is_blind and sortie.object("camera") then
      state.is_blind = sortie.change("camera", { sight = "" })
      sortie.announce "The cameras are off."
    end
  end)
  sortie.on("entered", function()
    for id in pairs(state.clocks) do
      show_clock(id)
    end
  end)
  sortie.every(TICK, tick)
end

local function read_facts()
  local facts = {}
  for key, text in pairs(sortie.object("mission").properties) do
    local point = text:sub(1, 1) == "@" and text:sub(2):split(",")
    facts[key:sub(2)] = point and { tonumber(point[1]), tonumber(point[2]) } or tonumber(text) or text
  end
  facts.cut_off = facts.cut_off == "true"
  return facts
end

local function take_state(saved)
  state = saved or { time = 0, kills = 0, shocked = 0, blasted = 0, falls = 0, drawn = 0, reserves = 0,
    fallen = {}, clocks = {}, stars = {}, searched = {} }
  mission.state = state
  if on_end then -- a script that knows nothing of this has not said how to be resumed
    sortie.state.mission = state
  end
  sortie.lock("exit")
end

-- The same mission, from the beginning.
function mission.restart()
  sortie.deal({ clears = "*" }, function()
    sortie.restart()
    take_state()
  end)
end

-- `listener` is called with the outcome, and again if the map is resumed after that.
function mission.begin(listener)
  if state then
    return
  end
  mission.facts, on_end = read_facts(), listener
  take_state(listener and sortie.state.mission)
  goal, steps, exits = require("missions.goals." .. mission.facts.goal), sortie.objects("objective"), {}
  mission.goal, cameras = goal, sortie.objects("camera")
  table.remove(steps) -- the way out
  for _, trigger in ipairs(sortie.objects("trigger")) do
    table.insert(exits, trigger.name == "exit" and trigger.at or nil)
  end
  listen()
  if state.outcome then
    listener(state.outcome)
  end
end

return mission
