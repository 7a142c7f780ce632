-- A briefing: the plan of the site, where to go in, and what is at stake.
local briefing = require "missions.briefing"
local orders = require "orders"
local region = require "region"
local tours = require "tours"
local ui = sortie.ui

local USUAL_LEVEL = 2
local SIDE = 24 -- the most that a plan takes either way, or a tall one would push the buttons out
local TERMS = {
  { "intel", region.PRIZES.seize.about, "green" },
  { "blackout", region.PRIZES.sabotage.about, "green" },
  { "cut_off", region.PRIZES.hold.about, "green" },
  { "unarmoured", region.PRIZES.ambush.about, "green" },
  { "expected", "They hold this place: more patrols and cameras", "red" },
}

local function show_plan(plan, entry, picking)
  return ui.map { size = plan.size, ui.each(plan.lines, ui.line),
    ui.each(plan.labels, function(label) return ui.pin { label.text, at = label.at, colour = "grey" } end),
    ui.each(plan.entries, function(way, i)
      return ui.pin(picking(i, { way.title, id = "entry " .. i, at = way.at, picture = "door",
        colour = i == entry and "green" or "yellow" }))
    end) }
end

local function show_entries(plan, picking)
  return { ui.text { "The main building is orange. Where do you go in?", small = true },
    ui.each(plan.entries, function(way, i)
      return ui.button(picking(i, { way.title, picture = "door" }))
    end) }
end

local function show_stakes(war, offer)
  local goal, terms = briefing.goal(offer.goal), region.terms(war, offer)
  local function show_star(text)
    return ui.row { ui.icon { "star", width = 1.1, colour = "yellow" }, ui.text(text) }
  end
  return {
    ui.text { offer.night and "{1}, by night" or "{1}, by day", { offer.place }, colour = "blue" },
    ui.text { briefing.site(offer.site).about, small = true },
    goal.about,
    show_star "Win", ui.each(goal.stars, show_star),
    ui.text { "For a win: {1}", { region.PRIZES[offer.goal].about }, small = true, colour = "green" },
    ui.each(TERMS, function(term)
      return terms[term[1]] and ui.text { "Today: {1}", { term[2] }, small = true, colour = term[3] }
    end),
  }
end

local function give_order(squad, offer, level, entry)
  local name = sortie.squad(squad).name
  for _, current in ipairs(region.offers(region.load())) do -- a friend may have just changed the war
    if current.seed == offer.seed then
      orders.give(offer, level, entry, function(is_saved)
        if is_saved then
          sortie.announce { "{1} has chosen: {2} ({3}). Kit out, and board the transport.", name,
            { briefing.goal(offer.goal).title }, { region.DIFFICULTIES[level].title } }
        end
      end)
    end
  end
end

local function show_next_step(squad, is_ordered, choose)
  if is_ordered then
    return ui.button { "Set out", id = "set out", picture = "go", colour = "green", closes = true,
      disabled = tours.load(squad) ~= nil, run = function() sortie.travel(squad, "mission") end }
  end
  return ui.button { orders.is_under_way() and "Another is under way" or "Choose it", id = "choose",
    picture = "tick", colour = "yellow", disabled = orders.is_under_way(), run = choose }
end

return function(squad, war, offer, form)
  local order = orders.current()
  local is_this_one = order and order.offer.seed == offer.seed
  local level = (is_this_one and (orders.is_under_way() or not form.level)) and order.level
    or form.level or USUAL_LEVEL
  local entry = is_this_one and orders.entry_of(squad, order) or form.entry or 1
  local function picking(number, widget)
    widget.selected, widget.run = number == entry, function() form.entry = number end
    widget.deal = is_this_one and { saves = { entry = { seed = offer.seed, number = number } } } or nil
    return widget
  end
  if form.drawn ~= offer.seed then
    form.drawn, form.plan = offer.seed, briefing.plan(offer.seed, offer.site)
  end
  local pay = region.pay(war, region.DIFFICULTIES[level])
  local width = SIDE * math.min(1, form.plan.size[1] / form.plan.size[2])
  return {
    ui.row { ui.text { briefing.goal(offer.goal).title, large = true },
      ui.text { "Pays {1} to {2} gold, by its stars", pay, 2 * pay, right = true, colour = "yellow" } },
    ui.row { ui.column { width = width, show_plan(form.plan, entry, picking) },
      ui.list { height = SIDE, show_stakes(war, offer), show_entries(form.plan, picking) } },
    ui.row {
      ui.button { "Back", id = "back", run = function() form.place = nil end },
      "",
      ui.each(region.DIFFICULTIES, function(difficulty, i)
        return ui.button { difficulty.title, id = difficulty.name, selected = i == level,
          disabled = orders.is_under_way(), run = function() form.level = i end }
      end),
      "",
      show_next_step(squad, is_this_one and level == order.level, function()
        form.level = nil
        give_order(squad, offer, level, entry)
      end),
    },
  }
end
