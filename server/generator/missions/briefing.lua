-- What a script can tell players of a mission before it is built.
local draw_plan = require "missions.plan"
local briefing = {}

function briefing.goal(name)
  local goal = require("missions.goals." .. name)
  local stars = {}
  for i, star in ipairs(goal.stars or {}) do
    stars[i] = star.text
  end
  return { title = goal.title, about = goal.about, stars = stars }
end

function briefing.site(name)
  local site = require("missions.sites." .. name)
  return { title = site.title, about = site.about }
end

local GROUND_COLOURS = { water = "blue", street = "grey", yard = "grey", field = "green" }

-- For a panel's `map`: its size, lines, labels and entries.
function briefing.plan(seed, site)
  local plan, lines, labels = draw_plan(seed, site), {}, {}
  local function trace(points, colour)
    for i = 2, #points do
      table.insert(lines, { at = points[i - 1], to = points[i], colour = colour })
    end
  end
  local function outline(box, colour)
    local right, bottom = box.x + box.w, box.y + box.h
    trace({ { box.x, box.y }, { right, box.y }, { right, bottom }, { box.x, bottom }, { box.x, box.y } },
      colour)
  end
  for _, ground in ipairs(plan.grounds) do
    if GROUND_COLOURS[ground.style] then
      outline(ground, GROUND_COLOURS[ground.style])
    end
  end
  for _, fence in ipairs(plan.fences) do
    trace(fence, "grey")
  end
  for _, house in ipairs(plan.houses) do
    for _, wing in ipairs(house) do
      outline(wing, house.main and "orange" or "white")
    end
    local at = { house[1].x + house[1].w / 2, house[1].y + house[1].h / 2 }
    table.insert(labels, house.title and { text = house.title, at = at })
  end
  return { size = plan.size, lines = lines, labels = labels, entries = plan.entries }
end

return briefing
