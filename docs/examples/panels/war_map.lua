-- A chart with pins to choose among, and a seed to type.
local ui = sortie.ui

local SITES = {
  { name = "The docks", at = { 14, 44 }, icon = "tick", colour = "green", is_won = true },
  { name = "The farm", at = { 38, 18 }, icon = "flag" },
  { name = "The bank", at = { 56, 42 }, icon = "gold" },
  { name = "The bunker", at = { 86, 20 }, icon = "skull", colour = "red", radius = 12 },
}

return function(squad)
  local chosen, seed = SITES[2], ""
  sortie.panel(squad, function()
    return {
      title = "The war",
      ui.map { size = { 100, 60 }, ui.each(SITES, function(site, i)
        return {
          i > 1 and ui.line { at = SITES[i - 1].at, to = site.at },
          ui.pin { site.name, at = site.at, picture = site.icon, colour = site.colour, radius = site.radius,
            selected = site == chosen, run = not site.is_won and function() chosen = site end },
        }
      end) },
      ui.row {
        ui.text { chosen.name, large = true },
        ui.field { "Seed", id = "seed", digits = true, most = 6, width = 10,
          run = function(_, text) seed = text end },
        ui.button { "Set out", id = "go", picture = "go", closes = true, run = function()
          sortie.announce { "{1}, seed {2}", { chosen.name }, seed }
        end },
      },
    }
  end)
end
