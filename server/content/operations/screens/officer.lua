-- The map of the war, and what is on offer.
local briefing = require "missions.briefing"
local orders = require "orders"
local region = require "region"
local show_briefing = require "screens.briefing"
local ui = sortie.ui
local officer = {}

local DESERTED_SECONDS = 30 -- with no word from the mission, which reports every 10
local GROUND = { held = { picture = "tick", colour = "green" }, lost = { picture = "cross", colour = "red" } }
local PICTURES = { recover = "lock", finale = "skull" }

local pulse, pulse_heard, shown = nil, 0, nil

local function is_deserted()
  return orders.is_under_way() and sortie.saved("pulse") == pulse
    and sortie.time() > pulse_heard + DESERTED_SECONDS
end

-- Keeps the objective, and everyone's panel, in step with the war.
function officer.keep_watch()
  if sortie.saved("pulse") ~= pulse then
    pulse, pulse_heard = sortie.saved("pulse"), sortie.time()
  end
  local war, order = region.load(), orders.current()
  local now = war ~= 0 and table.concat({ war.seed, war.turn, order and order.run or 0, #region.offers(war),
    tostring(orders.is_under_way()), tostring(is_deserted()) }, " ")
  if now and now ~= shown then
    shown = now
    sortie.refresh()
    sortie.objective(order and { text = "Board the transport", at = "transport" } or { at = "Officer",
      text = war.ending and "The war is over. See the officer" or "Choose a mission with the officer" })
    sortie.meter("grip", { text = "Their grip", value = war.grip, most = region.DEFEAT_GRIP, colour = "red" })
  end
end

local function show_standing(war)
  local is_finale = war.turn > region.MISSIONS
  return ui.row {
    ui.figure { "Mission", width = 7,
      value = is_finale and "Finale" or { "{1} of {2}", war.turn, region.MISSIONS } },
    ui.figure { "Their strength", value = region.strength(war), width = 7, colour = "orange" },
    ui.bar { "Their grip on the region is {1}. At {2}, the war is lost.", war.grip, region.DEFEAT_GRIP,
      value = war.grip, most = region.DEFEAT_GRIP, colour = "red" },
  }
end

local function show_chart(war, offers, choose)
  local pins, offered = {}, {}
  for _, offer in ipairs(offers) do
    offered[offer.place] = true
    table.insert(pins, ui.pin { offer.place, at = offer.at, picture = PICTURES[offer.goal] or "flag",
      radius = offer.turns == 1 and 5 or nil, colour = offer.turns == 1 and "orange" or "yellow",
      run = function() choose(offer) end })
  end
  local function show_place(place)
    local ground = GROUND[war.ground[place.name]] or { colour = "grey" }
    return not offered[place.name] and ui.pin { place.name, at = place.at, colour = ground.colour,
      picture = ground.picture or place == region.CITADEL and "skull" or nil }
  end
  return ui.map { size = region.SIZE, picture = "region", ui.each(region.PLACES, show_place),
    show_place(region.CITADEL), pins }
end

local function show_offer(offer, order, choose)
  return ui.card { id = offer.goal, run = function() choose(offer) end,
    selected = order and order.offer.place == offer.place,
    ui.column {
      briefing.goal(offer.goal).title,
      ui.text { offer.night and "{1}, by night" or "{1}, by day", { offer.place }, small = true },
      ui.text { "For a win: {1}", { region.PRIZES[offer.goal].about }, small = true, colour = "green" },
      offer.turns and ui.text { small = true, colour = offer.turns == 1 and "orange" or nil,
        offer.turns == 1 and "Do it now, or grip +{1}" or "Do it within {2} missions, or grip +{1}",
        offer.cost, offer.turns },
    } }
end

local function show_news(war)
  local lines = ui.each(war.news, function(news) return ui.text { news, small = true } end)
  for goal, left in pairs(war.prizes) do
    table.insert(lines, ui.text { "{1} (missions left: {2})", { region.PRIZES[goal].about }, left,
      small = true, colour = "green" })
  end
  return lines
end

-- Friends on another server can fight the same war, by its number.
local function show_beginning(war, form)
  return {
    ui.text { "Win what you can. What you leave undone tightens their grip.", small = true },
    not orders.current() and ui.row {
      ui.field { "War no.", id = "seed", digits = true, most = 6, value = war.seed,
        run = function(_, text) form.seed = tonumber(text) end },
      ui.button { "Fight that war", id = "reseed", disabled = not form.seed or form.seed == war.seed,
        run = function()
          if region.load().turn == 1 and not orders.current() then
            sortie.save("war", region.new_war(form.seed))
          end
        end },
    },
  }
end

local function show_ending(war)
  local is_won = war.ending == "won"
  return {
    ui.text { is_won and "The war is won" or "The war is lost", large = true,
      colour = is_won and "green" or "red" },
    is_won and "The warlord is gone, and the region is free. The next will have learned from him."
      or "The region is theirs. There is another, and your soldiers are ready.",
    ui.row { ui.figure { "Wars won", value = sortie.saved("wars_won") },
      ui.figure { "Wars lost", value = sortie.saved("wars_lost") } },
    ui.text { "Soldiers, ranks, gold and gear all go on to the next war, and captives come home.",
      small = true },
    ui.button { "Begin a new war", id = "new war", picture = "go", run = function()
      if region.load().ending then
        sortie.deal { world_saves = { war = region.new_war(), captive = 0 }, world_adds = { rescues = 1 } }
      end
    end },
  }
end

-- Anyone can end a mission that everybody has quit or is idling on, so that neither blocks the war.
local function show_call_off(order)
  return is_deserted() and ui.card { colour = "orange",
    orders.would_defeat_count(order)
      and "Those who went were beaten, and have quit. It will count as a defeat."
      or "Nobody is out there any more. Calling it off costs the war nothing.",
    ui.button { "Call it off", id = "call off", run = function()
      if is_deserted() then
        orders.call_off()
      end
    end } }
end

local function show_war(war, order, form)
  local offers = region.offers(war)
  local function choose(offer)
    form.place, form.entry = offer.place, nil
  end
  return {
    not war.ending and show_standing(war),
    ui.row {
      ui.column { width = 26, show_chart(war, offers, choose),
        war.turn == 1 and not war.news[1] and show_beginning(war, form), show_news(war),
        ui.text { "Missions won: {1}. Lost: {2}.", sortie.saved("won"), sortie.saved("lost"),
          small = true } },
      war.ending and ui.column(show_ending(war))
        or ui.column(ui.each(offers, function(offer) return show_offer(offer, order, choose) end)),
    },
  }
end

-- `form` is what this player has picked so far. It opens at the briefing, if there is a mission.
function officer.open(squad, height)
  local form = { place = orders.current() and orders.current().offer.place }
  return function()
    local war, order = region.load(), orders.current()
    local picked = order and order.offer.place == form.place and order.offer
    for _, offer in ipairs(region.offers(war)) do
      picked = picked or offer.place == form.place and offer
    end
    return ui.list { height = height, order and show_call_off(order),
      picked and show_briefing(squad, war, picked, form) or show_war(war, order, form) }
  end
end

return officer
