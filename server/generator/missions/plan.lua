-- A site's plan: what a briefing can know. It depends on the seed and the site alone.
--
-- A site draws itself one way round, in whole units. The seed then mirrors and turns it.
local new_dice = require "missions.dice"

local function turner(plan, size)
  local flips_x, flips_y, is_upright = plan.chance(50), plan.chance(50), plan.chance(35)
  plan.size = is_upright and { size[2], size[1] } or size
  return function(x, y)
    x, y = flips_x and size[1] - x or x, flips_y and size[2] - y or y
    return is_upright and { y, x } or { x, y }
  end
end

return function(seed, name)
  local site = require("missions.sites." .. name)
  local plan = new_dice(seed)
  local point = turner(plan, site.size)

  local function box(item, x, y, width, height)
    local a, b = point(x, y), point(x + width, y + height)
    item.x, item.y = math.min(a[1], b[1]), math.min(a[2], b[2])
    item.w, item.h = math.abs(a[1] - b[1]), math.abs(a[2] - b[2])
    return item
  end

  local function line(item, ...)
    local numbers = { ... }
    for i = 2, #numbers, 2 do
      item[i // 2] = point(numbers[i - 1], numbers[i])
    end
    return item
  end

  -- Each call adds to the list of that name.
  local function offer(call, list, make)
    plan[list] = {}
    plan[call] = function(...) table.insert(plan[list], make(...)) end
  end

  offer("ground", "grounds", function(style, ...) return box({ style = style }, ...) end)
  offer("scenery", "sights", function(style, tile, ...) return box({ style = style, tile = tile }, ...) end)
  offer("fence", "fences", function(tile, ...) return line({ tile = tile }, ...) end)
  offer("entry", "entries", function(title, x, y) return { title = title, at = point(x, y) } end)
  offer("beat", "beats", function(...) return line({}, ...) end)
  offer("road", "roads", function(...) return line({}, ...) end)
  offer("lookout", "lookouts", point)
  offer("lamp", "lamps", point)
  offer("house", "houses", function(house)
    for _, wing in ipairs(house) do
      box(wing, table.unpack(wing, 1, 4))
    end
    for _, bevel in ipairs(house.bevels or {}) do
      local x, y, dx, dy = table.unpack(bevel)
      bevel.corner, bevel.inner = point(x, y), point(x + dx, y + dy)
    end
    return house
  end)

  site.draw(plan)
  assert(plan.entries[1] and plan.houses[2] and plan.roads[1],
    "the site " .. name .. " needs an entry, a road and two houses")
  return plan
end
