-- A script's `math`. Only + - * / and square roots are used, which IEEE 754 defines exactly, so
-- every machine gets the same bits. The C library's own sines and powers differ in the last place.
local native = ...
local real = native.math
local math = {}
native.globals.math = math

for _, name in ipairs { "abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min",
  "mininteger", "modf", "pi", "rad", "sqrt", "tointeger", "type", "ult" } do
  math[name] = real[name]
end

local PI, LN2, NAN = real.pi, 0.6931471805599453, real.abs(0 / 0)

local function whole_power(base, exponent)
  local result = 1.0
  while exponent > 0 do
    result = exponent & 1 == 1 and result * base or result
    base, exponent = base * base, exponent >> 1
  end
  return result
end

function math.exp(x)
  if x ~= x or real.abs(x) > 750 then
    return x < 0 and 0.0 or x * real.huge
  end
  local twos = real.floor(x / LN2 + 0.5)
  local rest, sum = x - twos * LN2, 1.0
  for n = 16, 1, -1 do
    sum = 1 + sum * rest / n
  end
  return sum * (twos < 0 and whole_power(0.5, -twos) or whole_power(2.0, twos))
end

-- z + sign z^3/3 + z^5/5 + sign z^7/7 and so on, for a small z.
local function odd_series(z, sign)
  local sum = 0.0
  for n = 33, 1, -2 do
    sum = 1 / n + sign * z * z * sum
  end
  return z * sum
end

function math.log(x, base)
  if base then
    local ratio = math.log(x) / math.log(base)
    local whole = real.abs(ratio) < 1100 and real.floor(ratio + 0.5)
    return whole and native.power(base, whole) == x and whole + 0.0 or ratio
  elseif x ~= x or x <= 0 or x == real.huge then
    return x == 0 and -real.huge or x > 0 and x or NAN
  end
  local twos = 0
  while x > 1.4 do
    x, twos = x / 2, twos + 1
  end
  while x < 0.7 do
    x, twos = x * 2, twos - 1
  end
  return twos * LN2 + 2 * odd_series((x - 1) / (x + 1), 1)
end

function native.power(base, exponent)
  base = base + 0.0
  local whole = real.tointeger(exponent + 0)
  if whole and whole ~= real.mininteger then
    return whole < 0 and 1 / whole_power(base, -whole) or whole_power(base, whole)
  end
  return exponent == 0.5 and real.sqrt(base) or math.exp(exponent * math.log(base))
end

function math.sin(x)
  x = real.fmod(x + 0.0, 2 * PI)
  x = x > PI and x - 2 * PI or x < -PI and x + 2 * PI or x
  x = x > PI / 2 and PI - x or x < -PI / 2 and -PI - x or x
  local sum = 1.0
  for n = 22, 2, -2 do
    sum = 1 - sum * x * x / (n * (n + 1))
  end
  return x * sum
end

function math.cos(x)
  return math.sin(x + PI / 2)
end

function math.tan(x)
  return math.sin(x) / math.cos(x)
end

function math.atan(y, x)
  x = x or 1
  if real.abs(y) > real.abs(x) then
    return (y > 0 and PI or -PI) / 2 - math.atan(x / y)
  end
  local slope = y == 0 and 0.0 or y / x
  for _ = 1, 2 do -- halves the angle
    slope = slope / (1 + real.sqrt(1 + slope * slope))
  end
  return 4 * odd_series(slope, -1) + (x >= 0 and 0 or y < 0 and -PI or PI)
end

function math.asin(x)
  return math.atan(x, real.sqrt(1 - x * x))
end

function math.acos(x)
  return math.atan(real.sqrt(1 - x * x), x)
end

local state = native.seed

-- SplitMix64, as in the simulation.
function native.luck()
  state = state + 0x9e3779b97f4a7c15
  local mixed = (state ~ state >> 30) * 0xbf58476d1ce4e5b9
  mixed = (mixed ~ mixed >> 27) * 0x94d049bb133111eb
  return mixed ~ mixed >> 31
end

function math.random(low, high)
  if not low then
    return (native.luck() >> 11) / (1 << 53)
  elseif not high then
    low, high = 1, low
  end
  low, high = real.tointeger(low), real.tointeger(high)
  if not low or not high or low > high or high - low + 1 <= 0 then
    error("math.random: expected a range of whole numbers that is not empty", 2)
  end
  return low + (native.luck() >> 1) % (high - low + 1)
end

function math.randomseed(seed)
  state = seed and real.tointeger(real.floor(seed)) or state
end
