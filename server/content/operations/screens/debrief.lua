-- A debrief: stars, pay, what became of each soldier, and what it did to the war.
local region = require "region"
local ui = sortie.ui

local UNLIT = "#343e4e"

-- The words for it, and their colour.
local function fate_of(report)
  if report.fate == "dead" or report.fate == "left" then
    return report.fate == "dead" and "Bled out" or "Captured", "red"
  end
  return report.fate == "carried" and "Carried home" or report.wounds > 1 and "Badly wounded"
    or report.wounds > 0 and "Wounded" or nil, "orange"
end

local function show_soldier(report)
  local fate, colour = fate_of(report)
  local promotion = colour ~= "red" and report.promotion and { "Promoted: {1}", { report.promotion } }
  local has_both = promotion and fate and true or false
  return ui.card {
    ui.portrait { report.name, picture = report.role, width = 1.6,
      colour = colour == "red" and "grey" or nil },
    ui.text(report.name),
    ui.bar { value = report.hp, most = report.max_hp, width = 5, colour = "green" },
    ui.icon { "skull", width = 1.1, colour = "grey" },
    ui.text { report.kills, width = 1.5 },
    ui.text { (report.experience or 0) > 0 and "+{1} XP" or "", report.experience, width = 4 },
    ui.column { width = 11,
      ui.text { promotion or fate or "", right = true, small = has_both,
        colour = promotion and "yellow" or colour },
      has_both and ui.text { fate, right = true, small = true, colour = colour } },
  }
end

local function show_aim(aim)
  return ui.row {
    ui.icon { aim.done and "tick" or "cross", width = 1.1, colour = aim.done and "green" or "red" },
    ui.text(aim.text),
  }
end

local function show_consequences(tour, result)
  local is_latest = tour.run == sortie.saved("run")
  return {
    result.won and tour.share < 100
      and ui.text { "You are paid {1}%, for the part that you took.", tour.share, colour = "orange" },
    result.unlocked and ui.text { "New at the base: {1}", { result.unlocked }, colour = "yellow" },
    ui.each(is_latest and region.load().news or {}, function(news) return ui.text { news, small = true } end),
  }
end

return function(squad, tour, result, dismiss)
  local kills, seconds = 0, result.seconds or tour.seconds -- the time that the stars went by
  for _, report in ipairs(tour.soldiers) do
    kills = kills + report.kills
  end
  sortie.panel(squad, {
    title = result.won and "Mission accomplished" or "Mission failed",
    colour = result.won and "green" or "red", width = 40, stays = true,
    ui.row {
      ui.each({ 1, 2, 3 }, function(star)
        return ui.icon { "star", width = 2.8, colour = star <= result.stars and "yellow" or UNLIT }
      end),
      ui.figure { "Stars", value = result.stars },
      ui.figure { "Put down", value = kills },
      ui.figure { "Time", value = string.format("%d:%02d", seconds // 60, seconds % 60) },
      ui.figure { "Pay", value = tour.pay, colour = "yellow" },
    },
    ui.row {
      ui.column { show_aim { text = result.reason, done = result.won }, ui.each(result.optional, show_aim) },
      ui.column(show_consequences(tour, result)),
    },
    ui.list(ui.each(tour.soldiers, show_soldier)),
    ui.button { "Dismissed", id = "dismissed", picture = "go", run = dismiss },
  })
end
