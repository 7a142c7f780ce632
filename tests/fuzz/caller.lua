-- For fuzz_script.c, which puts a list of bytes called `choices` in front of this.
-- luacheck: read globals choices
local CALLS_A_TICK = 3
local taken = 0

local function choose(count)
  taken = taken + 1
  return (choices[taken] or 0) % count + 1
end

local names = {}
for name in pairs(sortie) do names[#names + 1] = name end

local KEYS = {
  "at", "units", "team", "goal", "facing", "carries", "returns", "enemy_of", "squad", "unit", "players",
  "fallen", "inside", "near", "within", "name", "to", "once", "gives", "takes", "sets", "clears", "saves",
  "adds", "world_saves", "world_adds", "text", "speaker", "answers", "deal", "run", "progress", "order",
  "item", "id", "dir", "soldiers", "queue", "gold",
  "type", "size", "carrier", "hp", "solid", "radius", "cover", "hidden", "sight", "weapon", "use_time",
  "loot", "speed", "look", 1, 2, 0, 1.5, true,
  "value", "most", "width", "colour", "seconds", "title", "start", "votes",
}

local call

local circle = {}
circle[1] = circle

local VALUES = {
  0, 1, 2, 3, -1, 15, 16, 255, 65535, 65536, 1 << 31, 1 << 32, math.maxinteger, math.mininteger,
  0.01, 2.5, -0.0, 1e30, 1 / 0, -1 / 0, 0 / 0, true, false,
  "", "m", "gate", "yard", "red", "hostile", "rifle", "rifle:16", "blade:17", "gold", "gold:5", "frag:1",
  "gold:1000000000", "gold:-1", "a/b", "a*", "*", "!a & b | c", "west", "killed", "entered", "door",
  "move", "attack", "throw", "breach", "give", "{1} {9} {0} {", "\0", "\255\254", "é\n", ("x"):rep(33),
  ("y"):rep(600), ("z"):rep(16000),
  {}, {1.5, 1.5}, {8.5, 2.5}, {-1, 1e9}, {0}, {0, 0, 1}, {"rifle", "blade"}, {"{1}", {"red"}}, circle,
  {at = "yard", units = "rifle"}, {at = {7.5, 0.5}, units = {"blade"}, team = "blue", returns = true},
  "floor", "wall", "low", "neutral", "frag", "crate", "door", "pickup", "spawn", "breakable", 4096, 262144,
  {type = "crate", name = "crate", at = {3.5, 1.5}, solid = true, hp = 5, team = "blue"},
  {type = "gun", at = {2.5, 0.5}, sight = 9, weapon = "rifle"}, {type = "mine", carrier = 2},
  {type = "pickup", at = {0.5, 0.5}, loot = "gold:1"}, {type = "door", at = {7.5, 1.5}, size = {1, 2}},
  {type = "hostile", name = "red", at = {7.5, 0.5}}, {at = {4, 2}}, {carrier = 2}, {speed = 9, hp = 1},
  {to = 0, gives = "gold:5", once = "paid"}, {order = "attack_move", to = {7, 1}},
  {text = "?", answers = {{text = "!", deal = {gives = "gold:1"}, run = function() call() end}}},
  {title = "?", sortie.ui.card{"!", sortie.ui.button{"?", deal = {takes = "gold:1"}}}, sortie.ui.field "?"},
  sortie.ui.map{sortie.ui.pin{at = "gate"}}, {start = function() call() end},
  setmetatable({}, {__index = function() error("index") end, __len = function() return 1 << 40 end}),
  function() call() end, function() error({}) end, function() return true end, print,
}

local function value(depth)
  local choice = choose(#VALUES + 40)
  if choice <= #VALUES + 4 or depth == 0 then return VALUES[choice] end
  local made = {}
  local sample = VALUES[choose(#VALUES)]
  for key, field in pairs(type(sample) == "table" and sample or {}) do made[key] = field end
  for _ = 1, choose(3) do made[KEYS[choose(#KEYS)]] = value(depth - 1) end
  return made
end

function call()
  if taken >= #choices then return end
  if choose(30) == 1 then sortie.state[KEYS[choose(#KEYS)]] = value(2) end
  local callee, arguments = sortie[names[choose(#names)]], {}
  local count = choose(4) - 1
  for i = 1, count do arguments[i] = value(3) end
  pcall(callee, table.unpack(arguments, 1, count))
end

sortie.every(0, function()
  for _ = 1, CALLS_A_TICK do call() end
end)
