-- A debrief: stars, figures, a line for each soldier, and pay that can be drawn once.
local ui = sortie.ui

local function show_soldier(soldier)
  return ui.card {
    ui.portrait { soldier.name, picture = "rifle", width = 2.2,
      colour = soldier.has_fallen and "grey" or nil },
    soldier.name,
    ui.bar { "Experience", value = soldier.kills, most = 8, width = 8, colour = "yellow" },
    ui.icon { "skull", width = 1.2, colour = "grey" },
    ui.text { soldier.kills, width = 1.5 },
    ui.text { soldier.has_fallen and "Fallen" or soldier.kills >= 8 and "Promoted" or "",
      width = 6, right = true, colour = soldier.has_fallen and "red" or "green" },
  }
end

return function(squad, report)
  sortie.panel(squad, {
    title = "Mission accomplished", colour = "green", required = true,
    ui.row {
      ui.each({ 1, 2, 3 }, function(star)
        return ui.icon { "star", width = 2.6, colour = star <= report.stars and "yellow" or "#343e4e" }
      end),
      ui.figure { "Enemies down", value = report.kills },
      ui.figure { "Time", value = string.format("%d:%02d", report.seconds // 60, report.seconds % 60) },
      ui.figure { "Pay", value = report.pay, colour = "yellow" },
    },
    ui.list(ui.each(report.soldiers, show_soldier)),
    ui.button { "Draw your pay", id = "pay", deal = { gives = { gold = report.pay } }, closes = true },
  })
end
