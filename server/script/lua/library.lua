-- What a script has in place of Lua's own libraries. No address, clock or collector shows through
-- it, and whatever loops in C is charged for first. This file's own globals are the real ones.
local native = ...
local globals, charge, raw_length = native.globals, native.charge, native.raw_length
local real_string, real_table = native.string, native.table

for _, name in ipairs { "_VERSION", "assert", "error", "getmetatable", "ipairs", "rawequal",
  "rawget", "rawset", "select", "tonumber", "type" } do
  globals[name] = _G[name]
end
globals._G, globals.next, globals.pcall, globals.rawlen = globals, native.next, native.pcall, raw_length

local function expect(value, kind, name)
  if type(value) ~= kind then
    error(name .. ": expected a " .. kind .. ", and got " .. type(value), 3)
  end
end

local function metamethod(value, name)
  local meta = type(value) == "table" and getmetatable(value)
  return meta and rawget(meta, name)
end

-- The first of two operands that has the method answers for both.
local function operate(name, a, b)
  local method = metamethod(a, name) or metamethod(b, name)
  return (method or error("attempt to use a table that has no " .. name, 3))(a, b)
end

-- server/script/source.h says how `#` and `^` come here.
local EXPONENT = {
  __metatable = false,
  __pow = function(base, boxed)
    local exponent = boxed[1]
    if type(base) == "table" or type(exponent) == "table" then
      return operate("__pow", base, exponent)
    end
    base, exponent = base * 1.0, exponent * 1.0
    return exponent == 2 and base * base or native.exact.pow(base, exponent)
  end,
}
native.set_metatable(true, {
  __metatable = false,
  __pow = function(is_length, value)
    if not is_length then
      return setmetatable({ value }, EXPONENT)
    end
    local own = metamethod(value, "__len")
    return own and own(value) or raw_length(value)
  end,
})

-- A table's real metatable is a go-between, which looks each method up in the script's when it is
-- wanted. So it can never be made weak, and a chain of parents is followed in steps that count.
local GO_BETWEEN = {}

for _, name in ipairs { "__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__unm", "__concat", "__lt",
  "__le", "__band", "__bor", "__bxor", "__shl", "__shr", "__bnot" } do
  GO_BETWEEN[name] = function(a, b) return (operate(name, a, b)) end
end

function GO_BETWEEN.__eq(a, b)
  local method = metamethod(a, "__eq") or metamethod(b, "__eq")
  return method and method(a, b)
end

function GO_BETWEEN.__index(target, key)
  local parent = rawget(getmetatable(target), "__index")
  if type(parent) == "function" then
    return parent(target, key)
  end
  return parent and parent[key]
end

function GO_BETWEEN.__newindex(target, key, value)
  local store = rawget(getmetatable(target), "__newindex")
  if type(store) == "function" then
    store(target, key, value)
  elseif store then
    store[key] = value
  else
    rawset(target, key, value)
  end
end

function GO_BETWEEN.__call(target, ...)
  local method = metamethod(target, "__call")
  return (type(method) == "function" and method or error("attempt to call a table value", 2))(target, ...)
end

local METHODS, MOST_KEPT = native.sorted_keys(GO_BETWEEN), 64
local go_betweens, kept = {}, 0 -- by the script's metatable, so that a class needs only one

local function go_between_for(meta)
  if not go_betweens[meta] then
    if kept == MOST_KEPT then
      go_betweens, kept = {}, 0
    end
    go_betweens[meta], kept = { __metatable = meta }, kept + 1
    for _, name in ipairs(METHODS) do
      go_betweens[meta][name] = GO_BETWEEN[name]
    end
  end
  return go_betweens[meta]
end

function globals.setmetatable(target, meta)
  expect(target, "table", "setmetatable")
  if meta == nil then
    return native.set_metatable(target, nil)
  end
  expect(meta, "table", "setmetatable")
  if rawget(meta, "__gc") or rawget(meta, "__mode") or rawget(meta, "__close") then
    error("setmetatable: __gc, __mode and __close are not offered", 2)
  end
  return native.set_metatable(target, go_between_for(meta))
end

function globals.pairs(target)
  local own = metamethod(target, "__pairs")
  if own then
    return own(target)
  end
  expect(target, "table", "pairs")
  local keys, index = native.sorted_keys(target), 0
  return function()
    repeat
      index = index + 1
    until keys[index] == nil or rawget(target, keys[index]) ~= nil
    return keys[index], rawget(target, keys[index])
  end, target, nil
end

local function to_text(value)
  local own, kind = metamethod(value, "__tostring"), type(value)
  if own then
    local text = own(value)
    expect(text, "string", "__tostring")
    return text
  end
  return (kind == "table" or kind == "function") and kind or value ~= value and "nan" or tostring(value)
end
globals.tostring = to_text

function globals.print(...)
  local parts = real_table.pack(...)
  for i = 1, parts.n do
    parts[i] = to_text(parts[i])
  end
  native.report(real_table.concat(parts, " ", 1, parts.n))
end

function globals.xpcall(action, handler, ...)
  local results = real_table.pack(native.pcall(action, ...))
  if results[1] then
    return real_table.unpack(results, 1, results.n)
  end
  return false, handler(results[2])
end

local modules = {}

function globals.require(name)
  expect(name, "string", "require")
  name = native.module_name(name)
  if modules[name] == nil then
    local chunk = native.load(name)
    modules[name] = false
    modules[name] = chunk(name) or true
  end
  return modules[name] or error("require: " .. name .. ".lua requires itself, or has failed", 2)
end

-- Strings. The cost of each of these is at most the length of its first argument.
local function by_length(action)
  return function(text, ...)
    charge(type(text) == "string" and raw_length(text) // 8 or 0)
    return action(text, ...)
  end
end

local string = { char = real_string.char, len = real_string.len, sub = real_string.sub }
globals.string, globals.utf8 = string, { char = native.utf8.char }
for _, name in ipairs { "byte", "lower", "reverse", "upper" } do
  string[name] = by_length(real_string[name])
end
for _, name in ipairs { "codepoint", "len", "offset" } do
  globals.utf8[name] = by_length(native.utf8[name])
end
local string_meta = getmetatable("")
string_meta.__index, string_meta.__metatable = string, false

function string.rep(text, count, separator)
  charge(count)
  return real_string.rep(text, count, separator)
end

function string.find(text, wanted, start, is_plain)
  charge(real_string.len(text) * (real_string.len(wanted) + 32) // 256)
  if not is_plain and real_string.find(wanted, "[%^%$%*%+%?%.%(%[%%%-]") then
    error("string.find: patterns are not offered; give true as the fourth argument", 2)
  end
  return real_string.find(text, wanted, start, true)
end

for _, name in ipairs { "gmatch", "gsub", "match" } do
  string[name] = function()
    error("string." .. name .. ": patterns are not offered; use string.find or string.split", 2)
  end
end

function string.split(text, separator)
  if real_string.len(separator) == 0 then
    error("string.split: the separator is empty", 2)
  end
  local pieces, count, start = {}, 0, 1
  repeat
    local first, last = string.find(text, separator, start, true)
    count = count + 1
    pieces[count] = real_string.sub(text, start, first and first - 1)
    start = last and last + 1
  until not start
  return pieces
end

function string.format(format, ...)
  charge(real_string.len(format) + 20 * select("#", ...))
  -- One shows an address, and the others write hexadecimal fractions, as each system pleases.
  local letter = real_string.match(real_string.gsub(format, "%%%%", ""), "%%[-+ #%d.]*([paAq])")
  if letter then
    error("string.format: %" .. letter .. " is not offered", 2)
  end
  local values = real_table.pack(...)
  for i = 1, values.n do
    local value = values[i]
    -- The sign of what is not a number is the processor's choice.
    value = type(value) == "number" and value ~= value and native.math.abs(value) or value
    values[i] = type(value) == "number" and value or to_text(value)
  end
  return real_string.format(format, real_table.unpack(values, 1, values.n))
end

-- Tables.
local table = { pack = real_table.pack }
globals.table = table

function table.move(from, first, last, place, to)
  charge(last + 0.0 - first)
  return real_table.move(from, first, last, place, to)
end

function table.concat(list, separator, first, last)
  first, last = first or 1, last or #list
  charge(2 * (last + 0.0 - first))
  return real_table.concat(list, separator, first, last)
end

function table.unpack(list, first, last)
  first, last = first or 1, last or #list
  charge(last + 0.0 - first)
  return real_table.unpack(list, first, last)
end

function table.insert(list, ...)
  expect(list, "table", "table.insert")
  local count, place, value = #list, ...
  if select("#", ...) == 1 then
    list[count + 1] = place
  elseif select("#", ...) == 2 and place >= 1 and place <= count + 1 then
    table.move(list, place, count, place + 1)
    list[place] = value
  else
    error("table.insert: expected a value, or a place in the list and a value", 2)
  end
end

function table.remove(list, place)
  expect(list, "table", "table.remove")
  local count = #list
  place = place or count
  if place ~= count and (place < 1 or place > count + 1) then
    error("table.remove: position out of bounds", 2)
  end
  local value = list[place]
  table.move(list, place + 1, count, place)
  list[place > count and place or count] = nil
  return value
end

local function is_less(a, b)
  return a < b
end

-- A merge sort, so equal items keep their order.
function table.sort(list, comes_before)
  expect(list, "table", "table.sort")
  comes_before = comes_before or is_less
  local count, width = #list, 1
  local from, to = table.move(list, 1, count, 1, {}), {}
  while width < count do
    for start = 1, count, 2 * width do
      local left, right = start, start + width
      local middle, stop = right, native.math.min(right + width - 1, count)
      for place = start, stop do
        if left < middle and (right > stop or not comes_before(from[right], from[left])) then
          to[place], left = from[left], left + 1
        else
          to[place], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  table.move(from, 1, count, 1, list)
end
