local HOME, UPPER = "living kitchen bedroom bath", "bedroom living bath kitchen"

-- Three wings round a court, each with a gallery on the inside.
local function draw_block(plan, x, y, width)
  local arm, far = 12, x + width
  plan.ground("garden", x + 7, y + 7, width - 14, arm)
  plan.ground("square", x + 7, y + 7, 2, arm)
  plan.scenery("playground", nil, x + width // 2 - 2, y + 10, 6, 6)
  plan.house { title = "The block", main = true, doors = 4, windows = 70,
    { x, y, width, 5, HOME, 7, upstairs = UPPER },
    { x, y + 5, width, 2, "corridor", upstairs = "corridor" },
    { x, y + 7, 5, arm - 4, HOME, 6, upstairs = UPPER },
    { x, y + arm + 3, 5, 4, "stairs" },
    { x + 5, y + 7, 2, arm, "corridor", upstairs = "corridor" },
    { far - 7, y + 7, 2, arm, "corridor" },
    { far - 5, y + 7, 5, arm, UPPER, 6 } }
end

local function park(plan, first, last, y)
  for x = first, last, 5 do
    if plan.chance(60) then
      plan.scenery("car", "low", x, y, 4, 2)
    end
  end
end

return {
  title = "The flats",
  about = "Small rooms along galleries, with windows on every side.",
  size = { 72, 56 },

  draw = function(plan)
    local x, width = plan.roll(17, 19), plan.roll(30, 34)
    plan.ground("square", 1, 1, 70, 54)
    plan.ground("garden", 1, 1, 12, 26)
    plan.ground("garden", 1, 42, 16, 13)
    plan.ground("street", 1, 30, 70, 8)
    plan.ground("street", 58, 1, 7, 29)
    plan.scenery("markings", nil, 2, 33, 49, 2)
    plan.scenery("crossing", nil, 52, 30, 3, 8)
    plan.scenery("markings", nil, 60, 8, 3, 20)
    park(plan, 9, 46, 30)
    park(plan, 10, 46, 36)
    park(plan, 58, 63, 36)
    draw_block(plan, x, 7, width)
    local shop = plan.roll(23, 26)
    plan.house { title = "Corner shop", windows = 80,
      { shop, 41, 10, 7, "shop" }, { shop + 10, 41, 5, 11, "store office", 6 },
      bevels = { { shop, 41, 2, 2 } } }
    plan.house { title = "Garages", windows = 0, doors = 3, { 47, 45, 12, 5, "store", 4 } }
    plan.ground("street", 45, 38, 16, 7)
    plan.scenery("car", "low", plan.roll(46, 58), 39, 2, 4)
    plan.fence("low", 13, 2, 13, 12)
    plan.fence("low", 13, 16, 13, 27, 5, 27)
    plan.entry("The high street", 3, 34)
    plan.entry("The side street", 68, 4)
    plan.entry("The park", 3, 3)
    plan.entry("The alley", 68, 52)
    plan.road(2, 34, 36, 34, 70, 34)
    plan.beat(20, 34, 56, 34)
    plan.beat(20, 4, 50, 4)
    plan.beat(55, 18, 55, 28, 22, 28)
    plan.lookout(x + 11, 24)
    plan.lookout(42, 40)
    plan.lookout(56, 26)
    for along = 12, 60, 16 do
      plan.lamp(along, 29)
    end
    plan.lamp(42, 39)
    plan.lamp(x + width // 2, 24)
  end,
}
