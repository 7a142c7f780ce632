-- The base: new squads are formed here, missions are chosen, and all who were on one are paid.
--- sets: on
--- gives: gold, medkit, flash, frag, smoke, charge, thunderflash, satchel
local barracks = require "screens.barracks"
local debrief = require "screens.debrief"
local notices = require "screens.notices"
local officer = require "screens.officer"
local orders = require "orders"
local region = require "region"
local roster = require "roster"
local stores = require "screens.stores"
local tours = require "tours"
local upgrade = require "upgrade"
local ui = sortie.ui

-- A screen is called as it opens, and gives the function that lists its widgets.
local DESKS = {
  { keeper = "Officer", id = "war", title = "The war", picture = "flag", screen = officer.open },
  { keeper = "Drill sergeant", id = "roster", title = "Roster", picture = "star", screen = barracks },
  { keeper = "Quartermaster", id = "kit", title = "Kit", picture = "medkit", screen = stores },
  { keeper = "Notices", id = "enemy", title = "The enemy", picture = "skull", screen = notices },
}
local WAR, ROSTER = DESKS[1], DESKS[2]
local HEIGHT = 29 -- of every screen, so that the buttons over them stay put

local duties = {} -- by squad: what is still to be done for one who has come in

-- Every desk has buttons for the others, to save the walk.
local function show(squad, desk)
  local list_widgets = desk.screen(squad, HEIGHT)
  local function show_button(other)
    return ui.button { other.title, id = other.id, picture = other.picture, selected = other == desk,
      run = function() desk, list_widgets = other, other.screen(squad, HEIGHT) end }
  end
  sortie.panel(squad, function()
    return { title = desk.keeper, width = 45, stays = true,
      ui.row { ui.each(DESKS, show_button),
        ui.text { "{1}", sortie.items(squad, "gold"), large = true, right = true, colour = "yellow" },
        ui.icon { "gold", width = 1.5 } },
      list_widgets() }
  end)
end

local function dismiss(squad)
  show(squad, roster.first_to_promote(roster.load(squad)) and ROSTER or WAR)
end

local receive

-- Gives what to call when a deal for that player is answered. If the disk failed, all starts again.
local function once_saved(squad, action)
  local name = sortie.squad(squad).name
  return function(is_saved, ...)
    if not sortie.squad(squad) or sortie.squad(squad).name ~= name then
      return
    elseif not is_saved then
      duties[squad] = receive
    elseif action then
      action(...)
    end
  end
end

local function settle(squad)
  local tour = tours.load(squad)
  if not tour then
    duties[squad] = nil
    return
  end
  tours.settle(squad, tour, once_saved(squad, function(result)
    roster.muster(squad)
    debrief(squad, tour, result, dismiss)
  end))
end

function receive(squad)
  local welcome = not roster.load(squad)
    and (upgrade.player(squad) or { to = squad, saves = { soldiers = roster.first_squad() } })
  local done = once_saved(squad)
  if welcome and not sortie.deal(welcome, done) or not tours.come_home(squad, done) then
    return
  end
  roster.muster(squad)
  duties[squad] = settle
  local tour, order = tours.load(squad), orders.current()
  if welcome and order then
    sortie.announce("Your friends have a mission. Take the transport, and you will be given a kit.",
      { squad = squad })
  elseif tour and order and tour.run == order.run then
    sortie.announce("You will be debriefed when the others are back.", { squad = squad })
  end
end

local function keep_order()
  if region.load() == 0 then
    upgrade.world()
    sortie.save("war", region.new_war())
  end
  for squad, duty in pairs(duties) do
    if sortie.squad(squad) then
      duty(squad)
    end
  end
  officer.keep_watch()
end

sortie.on("interacted", function(event)
  for _, desk in ipairs(DESKS) do
    if desk.keeper == event.name and sortie.squad(event.squad) and duties[event.squad] ~= receive
      and roster.load(event.squad) then
      show(event.squad, desk)
    end
  end
end)

sortie.on("entered", function(event)
  local squad = sortie.squad(event.squad)
  if squad and not squad.guest then
    duties[event.squad] = receive
    receive(event.squad)
  end
end)

sortie.on("left", function(event) duties[event.squad] = nil end)

sortie.every(0.5, keep_order)
keep_order()
