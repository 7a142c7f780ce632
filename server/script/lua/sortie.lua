-- The parts of the API that take functions, or that are made of other parts. Their rows are in
-- server/script/api, with the rest.
local native = ...
local sortie, callbacks = native.sortie, native.callbacks
local cancel, squads, holds = sortie.cancel, sortie.squads, sortie.holds
local pairs = native.globals.pairs
native.globals.sortie = sortie

local in_c = {}
for name in pairs(sortie) do
  in_c[name] = true
end

local POLL_SECONDS = 0.1
local PAGE = 6 -- a shop's wares, beside More and Leave

local function expect(value, kind, what)
  if type(value) ~= kind then
    error("sortie.: " .. what .. " must be a " .. kind .. ", and is " .. type(value), 0)
  end
end

local function attach(handle, action)
  callbacks[handle] = action
  return handle
end

for _, name in ipairs { "on", "after", "every" } do
  sortie[name] = function(what, action)
    expect(action, "function", "the second argument")
    return attach(native[name](what), action)
  end
end

function sortie.when(condition, action)
  expect(action, "function", "the second argument")
  local is_met = condition
  if type(condition) ~= "function" then
    expect(condition, "string", "a condition that is no function")
    holds(condition) -- so that a slip shows on the author's own line
    is_met = function() return holds(condition) end
  end
  local handle = native.every(POLL_SECONDS)
  return attach(handle, function()
    if is_met() then
      cancel(handle)
      action()
    end
  end)
end

local function watch(area, handler, wants_arrivals)
  expect(handler, "function", "the second argument")
  local filter = type(area) == "string" and { inside = area, players = true } or area
  local before, waiting, told = {}, {}, 0
  expect(filter, "table", "the area")
  squads(filter)
  local handle = native.every(POLL_SECONDS)

  local function look()
    local now, earlier = {}, before
    for _, squad in ipairs(squads(filter)) do
      now[squad] = true
    end
    before, waiting, told = now, {}, 0
    for squad in pairs(wants_arrivals and now or earlier) do
      if now[squad] ~= earlier[squad] then
        waiting[#waiting + 1] = squad
      end
    end
  end

  -- One squad to a call, so that a crowd does not share one function's steps.
  return attach(handle, function()
    local squad = waiting[told + 1]
    if squad then
      told = told + 1
    else
      look()
    end
    if waiting[told + 1] then
      native.call_again()
    end
    if squad then
      handler(squad)
    end
  end)
end

function sortie.on_enter(area, handler)
  return watch(area, handler, true)
end

function sortie.on_leave(area, handler)
  return watch(area, handler, false)
end

local function copy_for(squad, deal)
  local copy = { to = squad }
  for key, value in pairs(deal) do
    copy[key] = value
  end
  return copy
end

local function make_deal(deal, done)
  if done ~= nil then
    expect(done, "function", "the second argument")
  end
  local rest, saves, world_saves = deal, nil, nil
  if type(deal) == "table" and (deal.saves ~= nil or deal.world_saves ~= nil) then
    rest, saves, world_saves = copy_for(nil, deal), deal.saves, deal.world_saves
    rest.saves, rest.world_saves = nil, nil
  end
  local outcome = native.deal(rest, saves, world_saves)
  if type(outcome) == "string" then
    return false, outcome
  elseif done then
    attach(native.await_deal(outcome), done)
  end
  return true
end
sortie.deal = make_deal

-- Where a field that is nil would quietly make it another deal.
local function given(value, what)
  if value == nil then
    error('sortie.: "' .. what .. '" is missing', 0)
  end
  return value
end

function sortie.give(to, goods)
  return make_deal { to = given(to, "to"), gives = given(goods, "goods") }
end

function sortie.take(from, goods)
  return make_deal { to = given(from, "from"), takes = given(goods, "goods") }
end

function sortie.set(flag)
  return make_deal { sets = given(flag, "flag") }
end

function sortie.clear(flag)
  return make_deal { clears = given(flag, "flag") }
end

function sortie.save(name, value, squad)
  expect(name, "string", "the name")
  return make_deal { to = squad, saves = { [name] = given(value, "value") } }
end

function sortie.add(name, amount, squad)
  expect(name, "string", "the name")
  return make_deal { to = squad, adds = { [name] = given(amount, "amount") } }
end

function sortie.roll(table)
  return native.roll(table, native.luck())
end

local function check_keys(item, allowed)
  expect(item, "table", "a menu and each of its answers")
  for key in pairs(item) do
    if not allowed[key] then
      error('sortie.: there is no key "' .. native.globals.tostring(key) .. '"', 0)
    end
  end
end

local MENU_KEYS = { text = true, speaker = true, answers = true }
local ANSWER_KEYS = { text = true, deal = true, run = true }
local shown = {} -- by squad: the handle of its menu

-- `afterwards` takes the place of closing it.
local function show(squad, menu, afterwards)
  check_keys(menu, MENU_KEYS)
  local answers, priced = menu.answers or {}, {}
  for i, answer in ipairs(answers) do
    check_keys(answer, ANSWER_KEYS)
    priced[i] = { text = answer.text, takes = answer.deal and answer.deal.takes }
  end
  native.menu(squad, menu.text, menu.speaker, priced)
  squad = native.math.tointeger(squad)
  cancel(shown[squad])
  local handle, is_answered = native.await_pick(squad), false
  shown[squad] = handle

  local function finish(answer, is_done)
    if is_done and answer.run and sortie.squad(squad) then
      answer.run(squad)
    end
    if shown[squad] == handle and sortie.squad(squad) then
      if not is_done then
        show(squad, menu, afterwards)
      else
        (afterwards or native.close_menu)(squad)
      end
    end
  end

  attach(handle, function(number)
    local answer = answers[number]
    if is_answered then
      return
    end
    is_answered = true
    if not answer.deal then
      finish(answer, true)
    elseif not make_deal(copy_for(squad, answer.deal), function(saved) finish(answer, saved) end) then
      finish(answer, false)
    end
  end)
end

function sortie.menu(squad, menu)
  show(squad, menu)
end

local function show_page(squad, shop, first)
  local wares, answers = shop.answers or {}, {}
  local last = #wares <= PAGE + 1 and #wares or native.math.min(first + PAGE - 1, #wares)
  native.globals.table.move(wares, first, last, 1, answers)
  if #wares > PAGE + 1 then
    local following = last < #wares and last + 1 or 1
    answers[#answers + 1] = { text = "More", run = function() show_page(squad, shop, following) end }
  end
  answers[#answers + 1] = {
    text = "Leave",
    run = function()
      cancel(shown[squad])
      shown[squad] = nil
      native.close_menu(squad)
    end,
  }
  show(squad, { text = shop.text, speaker = shop.speaker, answers = answers },
    function() show_page(squad, shop, first) end)
end

function sortie.shop(squad, shop)
  check_keys(shop, MENU_KEYS)
  show_page(squad, shop, 1)
end

-- An error names the function and the argument that the author wrote, not those that did the work.
local ARGUMENTS = {
  give = { gives = "goods" },
  take = { takes = "goods", to = "from" },
  save = { to = "squad", saves = "value" },
  add = { to = "squad", deal = "amount" },
}

local function blame(name, succeeded, ...)
  if succeeded then
    return ...
  end
  local text = ...
  if type(text) == "string" then
    text = native.string.gsub(text, "^.-sortie%.[%w_]*:", "sortie." .. name .. ":", 1)
    text = native.string.gsub(text, '%f["]"(%l+)"', function(word)
      return '"' .. ((ARGUMENTS[name] or {})[word] or word) .. '"'
    end, 1)
  end
  error(text, 0)
end

for name, action in pairs(sortie) do
  if not in_c[name] then
    sortie[name] = function(...) return blame(name, native.pcall(action, ...)) end
  end
end

-- `state` is no field, so that the engine learns when it is used, and by which line.
native.set_metatable(sortie, {
  __metatable = false,
  __index = function(_, key)
    return key == "state" and native.state() or nil
  end,
  __newindex = function(_, key, value)
    if key == "state" then
      native.state(value)
    else
      native.base.rawset(sortie, key, value)
    end
  end,
})
