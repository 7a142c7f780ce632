local QUARTERS = "barracks plate store barracks kitchen"

-- Chambers off two tunnels, with rock between them.
local function dig(plan, x)
  local west, east = plan.roll(10, 13), plan.roll(10, 13)
  plan.ground("gravel", x - 24, 17, 6, 3)
  plan.ground("gravel", x + 21, 17, 6, 3)
  plan.house { title = "Bunker", main = true, dark = true, doors = 3, windows = 0,
    { x - 18, 17, 39, 3, "tunnel", 14 },
    { x, 20, 3, 8, "tunnel" },
    { x - 3, 28, 9, 5, "plate" },
    { x, 11, 3, 6, "tunnel" },
    { x - 4, 2, 11, 9, "plate", strong = true },
    { x - 4 - west, 11, west, 6, QUARTERS, 6 },
    { x + 7, 11, east, 6, "plate office store", 6 },
    { x - west - 2, 20, west, 5, "store plate", 6 },
    { x + 5, 20, east, 5, QUARTERS, 6 },
    bevels = { { x - 4, 2, 3, 3, beyond = "wall" }, { x + 7, 2, -3, 3, beyond = "wall" } } }
end

local function pillbox(plan, title, x, y)
  plan.house { title = title, doors = 1, windows = 100, { x, y, 8, 8, "plate" },
    bevels = { { x, y, 2, 2 }, { x + 8, y, -2, 2 }, { x, y + 8, 2, -2 }, { x + 8, y + 8, -2, -2 } } }
end

return {
  title = "The bunker",
  about = "Tunnels in the rock, dark by day too, behind wire and a pillbox.",
  size = { 72, 60 },

  draw = function(plan)
    local x = plan.roll(33, 36)
    plan.ground("gravel", 1, 33, 70, 26)
    plan.ground("gravel", x - 29, 2, 5, 31)
    plan.ground("gravel", x + 27, 2, 5, 31)
    plan.ground("street", 1, 53, 70, 4)
    plan.ground("street", x - 1, 33, 5, 20)
    dig(plan, x)
    pillbox(plan, "Pillbox", x - 15, 38)
    plan.house { title = "Signals hut", windows = 30, { x + 10, 41, 9, 6, "plate barracks", 5 } }
    plan.scenery("dish", "wall", x + 20, 36, 4, 4)
    plan.scenery("helipad", nil, x - 26, 37, 8, 8)
    plan.scenery("truck", "wall", x + 9, 35, 5, 2)
    plan.scenery("truck", "wall", plan.roll(12, 20), 55, 5, 2)
    for _, across in ipairs { -5, 5 } do
      plan.scenery("sandbags", "low", x + across, 36, 3, 1)
      plan.scenery("sandbags", "low", x + across, 46, 3, 1)
    end
    plan.fence("low", 8, 50, x - 2, 50)
    plan.fence("low", x + 5, 50, 64, 50)
    plan.entry("The road", 3, 56)
    plan.entry("The gully", x - 27, 4)
    plan.entry("The ridge", x + 29, 4)
    plan.road(2, 54, x + 1, 54, 70, 54)
    plan.beat(x + 1, 38, x + 1, 54, x + 24, 54)
    plan.beat(x - 26, 28, x - 26, 35, x - 6, 34)
    plan.beat(x + 29, 28, x + 29, 46, x + 20, 48)
    plan.lookout(x - 4, 35)
    plan.lookout(x + 6, 35)
    plan.lookout(x + 6, 44)
    for _, at in ipairs { { 1, 35 }, { 1, 49 }, { -26, 19 }, { 29, 19 }, { -17, 36 }, { 19, 42 } } do
      plan.lamp(x + at[1], at[2])
    end
  end,
}
