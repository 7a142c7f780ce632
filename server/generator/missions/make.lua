-- One attempt at a mission's map: the engine calls this with the terms, and proves what it gives.
local draw_plan = require "missions.plan"
local fittings = require "missions.fittings"
local houses = require "missions.houses"
local new_dice = require "missions.dice"
local new_town = require "missions.town"

local NIGHT_PERCENT = 40

local function build(town)
  fittings.lay_ground(town)
  houses.raise(town)
  fittings.put_up(town)
  houses.open(town)
  require "missions.garrison" (town)
  require "missions.plot" (town)
  require("missions.goals." .. town.terms.goal).write(town)
  town.finish_plot()
  houses.weaken(town)
  fittings.light(town)
  fittings.furnish(town)
end

-- Seeds take them in turn.
local function choose(terms, key)
  local names = {}
  for _, name in ipairs(terms[key] == "any" and terms[key .. "s"] or {}) do
    table.insert(names, not require("missions." .. key .. "s." .. name).is_rare and name or nil)
  end
  table.sort(names)
  terms[key] = names[1] and names[terms.seed % #names + 1] or terms[key]
end

return function(terms)
  choose(terms, "goal")
  choose(terms, "site")
  if terms.night == nil then
    terms.night = new_dice(~terms.seed).chance(NIGHT_PERCENT)
  end
  local town = new_town(draw_plan(terms.seed, terms.site), terms)
  local is_built, fault = pcall(build, town)
  if not is_built and fault ~= town then
    error(fault, 0)
  end
  return is_built and { size = town.size, paints = town.paints, objects = town.objects, goal = terms.goal,
    site = terms.site, night = terms.night }
end
