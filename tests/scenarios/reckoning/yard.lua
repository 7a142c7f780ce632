-- Every result is announced, and so is part of the run's hash.
local function tell(name, results)
  local digest = 0
  for _, result in ipairs(results) do
    local text = math.type(result) == "float" and string.format("%.17g", result) or tostring(result)
    for i = 1, #text do
      digest = digest * 1099511628211 ~ text:byte(i)
    end
  end
  sortie.announce(string.format("%s %d %x", name, #results, digest))
end

local function some_number()
  return (math.random() - 0.5) * 10 ^ math.random(-12, 18)
end

local SUMS = {}

function SUMS.arithmetic(x, y)
  return { x % y, x // y, x / y, math.fmod(x, y), math.sqrt(math.abs(x)), math.abs(x) ^ 0.37,
    x * y + x, math.floor(x), math.ceil(y), math.tointeger(x) or 0, math.modf(x) }
end

function SUMS.curves(x, y)
  return { math.sin(x), math.cos(y), math.tan(x), math.atan(x, y), math.exp(x % 20),
    math.log(math.abs(y)), math.asin(x % 1), math.acos(y % 1) }
end

function SUMS.writing(x, y)
  return { x .. "", ("%g %e %.3f %10.0f %#.5g"):format(x, x, x, x, y),
    ("%d %5x %+i"):format(math.floor(x), math.floor(y), math.random(1 << 40)) }
end

function SUMS.reading(x, y)
  return { tonumber(("%.17g"):format(x)), tonumber(("%.25e"):format(y)),
    ("%.6f"):format(y) + 1 }
end

function SUMS.order(x, y)
  local keys, results = { [x] = 1, [y] = 2, [x .. "é"] = 3, ["Z" .. y] = 4, a = 5, [true] = 6 }, {}
  for _, value in pairs(keys) do
    table.insert(results, value)
  end
  table.sort(results, function(a, b) return a % 2 < b % 2 end)
  return { table.concat(results), x .. "" < y .. "" }
end

local function tell_edges()
  assert(("%f %s %g"):format(0 / 0, 0 / 0, -(0 / 0)) == "nan nan nan")
  tell("halves", { ("%.0f %.0f %.1f %.2f"):format(0.5, 2.5, 0.25, 1.005), 1e15 .. "", 1e100 .. "" })
  tell("extremes", { 1 / 0 .. "", -1 / 0 .. "", -0.0 .. "", 0 / 0, math.sqrt(-1), 5e-324, 1e308 * 10,
    2.2250738585072011e-308, math.maxinteger + 1, math.mininteger // -1, 2 ^ 63 > math.maxinteger,
    5 % math.huge, -5 % math.huge })
  tell("letters", { "é" < "z", "a" < "B", ("Éa"):upper(), ("ÉA"):lower(), utf8.len("Пётр"),
    tonumber("1,5") or "no", tonumber("inf") or "no", tonumber("0x.8p1"), tonumber("1e400") })
  tell("errors", { select(2, pcall(math.floor, {})), select(2, pcall(string.rep)),
    select(2, pcall(function() return 1 // 0 end)), select(2, pcall(function() return 1.5 | 1 end)) })
end

sortie.every(1, function()
  for name, sum in pairs(SUMS) do
    local results = {}
    for _ = 1, 10 do
      local more = sum(some_number(), some_number())
      table.move(more, 1, #more, #results + 1, results)
    end
    tell(name, results)
  end
end)

sortie.every(4, function()
  local angle = math.random() * 2 * math.pi
  local at = { 21 + 2 * math.cos(angle), 4 + 2 * math.sin(angle) }
  sortie.spawn { at = at, units = "rifle, blade", goal = sortie.squad(0).at }
end)

sortie.on("killed", function(event)
  tell("fell", event.at)
  sortie.add("fallen", event.id)
end)

-- It is stopped after the same number of steps everywhere.
local turns = 0
sortie.after(2.5, function()
  while turns >= 0 do
    turns = turns + 1
  end
end)
sortie.after(2.6, function() tell("turns", { turns }) end)

tell_edges()
