-- Panels: making widgets, laying a tree of them out as the list that api/panels.c reads, and
-- carrying out what is pressed.
local native = ...
local sortie, callbacks = native.sortie, native.callbacks
local pairs, tostring, gsub = native.globals.pairs, native.globals.tostring, native.string.gsub
local cancel, squad_of, on, make_deal = sortie.cancel, sortie.squad, sortie.on, sortie.deal

local MOST_WIDGETS, DEEPEST = 512, 12
local MOST_WAITING = 16 -- presses, while a deal is being saved
local LONGEST_WORDS = 28 -- bytes, of each half of an id that is made up

local HOLDS = { panel = true, column = true, row = true, card = true, list = true, tabs = true, tab = true,
  map = true }
local LEAVES = { "text", "icon", "portrait", "bar", "figure", "button", "field", "pin", "line" }
local CONTROL = { run = true, deal = true, closes = true }
local ACTIONS = { button = CONTROL, card = CONTROL, pin = CONTROL, field = { run = true },
  panel = { closed = true } }
local KINDS = {} -- by a widget's metatable

local function fail(text)
  error("sortie.panel: " .. text, 0)
end

local ui = {}
sortie.ui = ui

local function add_maker(kind)
  local mark = { __metatable = {} }
  KINDS[mark.__metatable] = kind
  ui[kind] = function(desc)
    return setmetatable({ type(desc) == "table" and desc or { desc } }, mark)
  end
end

for kind in pairs(HOLDS) do
  add_maker(kind)
end
for _, kind in ipairs(LEAVES) do
  add_maker(kind)
end
ui.panel = nil

function ui.each(items, make)
  local made = {}
  for i = 1, #items do
    made[i] = make(items[i], i) or false
  end
  return made
end

-- Its words without its numbers, which would make another id of it at every change.
local function words_of(text)
  local words = type(text) == "table" and gsub(tostring(text[1]), "{(%d)}", function(place)
    local value = text[tonumber(place) + 1]
    return type(value) == "table" and tostring(value[1]) or type(value) == "string" and value or ""
  end) or tostring(text)
  words = gsub(gsub(gsub(words, "[%c ]+", " "), "^ ", ""), " $", "")
  return #words > LONGEST_WORDS and native.string.sub(words, 1, native.utf8.offset(words, 0,
    LONGEST_WORDS + 1) - 1) or words
end

-- Splits a description into what C reads, what is done with a press, and the list of the rest.
local function split(kind, desc)
  local plain, actions, items = {}, {}, {}
  for key, value in pairs(desc) do
    if type(key) == "number" then
      items[#items + 1] = value
    elseif (ACTIONS[kind] or {})[key] then
      local wanted = key == "deal" and "table" or key == "closes" and "boolean" or "function"
      if value and type(value) ~= wanted then
        fail('a ' .. kind .. "'s \"" .. key .. '" must be a ' .. wanted)
      end
      actions[key] = value
    elseif CONTROL[key] or key == "takes" or key == "pressable" then
      fail("a " .. kind .. ' cannot have "' .. key .. '"')
    else
      plain[key] = value
    end
  end
  if not HOLDS[kind] and items[1] then
    plain[kind == "icon" and "picture" or "text"] = items[2] and items or items[1]
  end
  return plain, actions, items
end

local function deal_with(squad, offer)
  local deal = { to = squad }
  for key, value in pairs(offer) do
    deal[key] = value
  end
  local saves, world_saves = deal.saves, deal.world_saves
  deal.saves, deal.world_saves = nil, nil
  native.check_deal(deal, saves, world_saves)
  deal.saves, deal.world_saves = saves, world_saves
  return deal
end

local add_widget

local function add_items(tree, items, depth, row, nesting)
  for _, item in pairs(items) do
    local kind = KINDS[getmetatable(item) or false]
    if kind then
      add_widget(tree, kind, item[1], depth, row)
    elseif type(item) == "string" or type(item) == "number" then
      add_widget(tree, "text", { item }, depth, row)
    elseif type(item) == "table" and nesting < DEEPEST then
      add_items(tree, item, depth, row, nesting + 1)
    elseif item then
      fail("a " .. type(item) .. " is not a widget, or lists of them nest too deep")
    end
  end
end

-- `row` is the row or card that it is in, whose first words help to tell its buttons from others'.
function add_widget(tree, kind, desc, depth, row)
  if #tree.list == MOST_WIDGETS or depth > DEEPEST then
    fail("it has over the limit of " .. MOST_WIDGETS .. " widgets, or of " .. DEEPEST .. " in depth")
  end
  local plain, actions, items = split(kind, desc)
  tree.list[#tree.list + 1] = { kind, depth, plain }
  local own = (kind == "row" or kind == "card") and { outer = row } or row
  local first = kind == "text" and plain.text and row
  while first and not first.text do
    first.text, first = plain.text, first.outer
  end
  if HOLDS[kind] then
    add_items(tree, items, depth + 1, own, 0)
  end
  if kind == "button" or kind == "field" or actions.run or actions.deal or actions.closes then
    local words = words_of(kind == "card" and own.text or plain.text or kind)
    actions.deal = actions.deal and deal_with(tree.squad, actions.deal)
    plain.pressable, plain.takes = true, actions.deal and actions.deal.takes
    tree.controls[#tree.controls + 1] = { plain, actions, words, kind ~= "card" and row or nil }
  end
  return actions
end

local function name_controls(tree)
  local by_id, counts = { close = {} }, {}
  for _, control in ipairs(tree.controls) do
    by_id[control[1].id or "close"] = control[2]
  end
  for _, control in ipairs(tree.controls) do
    local plain, actions, words, row = control[1], control[2], control[3], control[4]
    words = row and row.text and words_of(row.text) .. "/" .. words or words ~= "" and words or "button"
    while not plain.id do
      counts[words] = (counts[words] or 0) + 1
      local id = counts[words] == 1 and words or words .. " " .. counts[words]
      if not by_id[id] then
        plain.id, by_id[id] = id, actions
      end
    end
  end
  return by_id
end

local open, seats = {}, {} -- by squad; the second has a table for as long as one player has the number

local function close(squad)
  local panel = open[squad]
  open[squad] = nil
  if panel then
    cancel(panel.handle)
    if squad_of(squad) then
      native.close_panel(squad)
    end
  end
end

-- Nothing changes unless the whole of it is good.
local function draw(squad, panel, is_new)
  local before, root = open[squad], panel.build
  if type(root) == "function" then
    root = root(squad)
  end
  if open[squad] ~= before then
    return false
  elseif not root then
    return close(squad)
  elseif type(root) ~= "table" then
    fail("a panel must be a table, and is " .. type(root))
  end
  local tree = { squad = squad, list = {}, controls = {} }
  local actions = add_widget(tree, "panel", KINDS[getmetatable(root) or false] and { root } or root, 0)
  local controls = name_controls(tree)
  native.panel(squad, tree.list, is_new)
  panel.controls, panel.closed = controls, actions.closed
  return true
end

local function redraw(squad, panel)
  if open[squad] == panel and squad_of(squad) then
    draw(squad, panel, false)
  end
end

-- Each is a call of its own, so that a crowd's do not share one function's steps.
local function later(action)
  callbacks[native.after(0)] = action
end

local function refresh(squad)
  local panel = open[squad]
  if panel and not panel.is_stale then
    panel.is_stale = true
    later(function()
      panel.is_stale = false
      redraw(squad, panel)
    end)
  end
end

local take_next

local function finish(squad, panel, actions, text)
  if actions.closes and open[squad] == panel then
    close(squad)
  end
  if actions.run then
    actions.run(squad, text)
  end
  redraw(squad, panel)
end

-- No other press is taken until the deal is saved and the panel shows it, so none can act on an
-- offer that this one has used up.
local function strike(squad, panel, actions)
  local seat = seats[squad]
  panel.is_busy = make_deal(actions.deal, function(is_saved)
    panel.is_busy = false
    later(function() take_next(squad, panel) end)
    if seats[squad] == seat and squad_of(squad) then
      finish(squad, panel, is_saved and actions or {})
    end
  end)
  if not panel.is_busy then
    redraw(squad, panel)
  end
end

function take_next(squad, panel)
  local press = open[squad] == panel and not panel.is_busy and native.table.remove(panel.waiting, 1)
  if press and panel.waiting[1] then
    later(function() take_next(squad, panel) end)
  end
  if not (press and squad_of(squad) and native.allow_press(squad, press)) then
    return
  elseif press.id == "close" then
    close(squad)
    return panel.closed and panel.closed(squad)
  end
  local actions = panel.controls[press.id]
  if actions.deal then
    strike(squad, panel, actions)
  else
    finish(squad, panel, actions, press.text)
  end
end

local is_listening = false

local function listen()
  is_listening = true
  on("gained", function(event) refresh(event.squad) end)
  on("spent", function(event) refresh(event.squad) end)
  on("left", function(event)
    close(event.squad)
    seats[event.squad] = nil
  end)
end

local function number_of(squad, name)
  return type(squad) == "number" and native.math.tointeger(squad)
    or error("sortie." .. name .. ": expected the number of a player's squad", 0)
end

function sortie.panel(squad, build)
  squad = number_of(squad, "panel")
  if type(build) ~= "function" and type(build) ~= "table" then
    fail("the second argument must be a function or a table, and is " .. type(build))
  end
  local panel = { build = build, waiting = {} }
  if not draw(squad, panel, true) then
    return
  elseif not is_listening then
    listen()
  end
  cancel(open[squad] and open[squad].handle)
  open[squad], seats[squad], panel.handle = panel, seats[squad] or {}, native.await_press(squad)
  callbacks[panel.handle] = function(press)
    if #panel.waiting < MOST_WAITING or press.id == "close" then
      panel.waiting[#panel.waiting + 1] = press
    end
    take_next(squad, panel)
  end
end

function sortie.refresh(squad)
  for each in pairs(squad and { [number_of(squad, "refresh")] = true } or open) do
    refresh(each)
  end
end

function sortie.close(squad)
  close(number_of(squad, "close"))
end
