-- A script's `math`, which gives the same bits on every machine.
local native = ...
local real, exact = native.math, native.exact
local math = {}
native.globals.math = math

for _, name in ipairs { "abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min",
  "mininteger", "modf", "pi", "rad", "sqrt", "tointeger", "type", "ult" } do
  math[name] = real[name]
end

for _, name in ipairs { "sin", "cos", "tan", "asin", "acos", "exp" } do
  math[name] = exact[name]
end

function math.atan(y, x)
  return exact.atan(y, x or 1)
end

function math.log(x, base)
  return not base and exact.log(x) or base == 2 and exact.log2(x) or base == 10 and exact.log10(x)
    or exact.log(x) / exact.log(base)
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
        if low == 0 then
      return native.luck()
    end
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
