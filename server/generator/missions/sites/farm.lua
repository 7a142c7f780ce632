local function draw_houses(plan, lane)
  local x, y = plan.roll(19, 23), lane - 13
  local ell = plan.pick { 4, 12 }
  plan.ground("yard", x + 4, y + 9, 30, 4)
  plan.house { title = "Farmhouse", main = true, doors = 3,
    { x + 4, y, 16, 9, "living kitchen store living", 6, upstairs = "bedroom bath bedroom office" },
    { x, y, 4, 4, "stairs" },
    { x, y + 4, 4, 5, "lobby", upstairs = "store" },
    { x + ell, y - 7, 8, 7, "kitchen store", 6 } }
  x, y = plan.roll(34, 37), lane + 9
  plan.ground("yard", x - 3, lane + 4, 31, 5)
  plan.house { title = "Barn", doors = 3, windows = 25,
    { x, y, 13, 11, "barn" }, { x + 13, y, 5, 11, "barn", 5 }, { x + 2, y + 11, 9, 4, "store" } }
  plan.scenery("silo", "wall", x + 21, y + 1, 5, 5)
  plan.scenery("silo", "wall", x + 21, y + 8, 5, 5)
  plan.scenery("tractor", "low", x + plan.roll(0, 12), lane + 5, 3, 2)
  plan.house { title = "Dairy", { plan.roll(47, 49), lane - 12, 9, 8, "barn store", 6 } }
end

return {
  title = "The farm",
  about = "Open fields, with little cover until the yard.",
  size = { 72, 54 },

  draw = function(plan)
    local lane = plan.roll(24, 26)
    plan.ground("garden", 1, 1, 70, 52)
    plan.ground("yard", 1, lane, 70, 4)
    plan.ground("field", 8, lane + 7, 20, 43 - lane)
    plan.ground("field", 3, 3, 12, lane - 6)
    plan.ground("wood", 60, 2, 10, lane - 5)
    plan.ground("water", plan.roll(47, 50), 3, plan.roll(5, 7), 5)
    plan.fence("low", 8, lane + 6, 16, lane + 6)
    plan.fence("low", 20, lane + 6, 29, lane + 6, 29, lane + 16)
    plan.fence("low", 16, 3, 16, 10)
    plan.fence("low", 16, 14, 16, lane - 2, 6, lane - 2)
    for row = 0, 2 do
      plan.scenery("hay", "low", plan.roll(10, 15), lane + 9 + 5 * row, 2, 2)
      plan.scenery("hay", plan.pick { "low", "wall" }, plan.roll(20, 25), lane + 9 + 5 * row, 2, 2)
    end
    plan.scenery("hay", "wall", 11, lane, 2, 2)
    plan.scenery("truck", "wall", 58, lane + plan.pick { 0, 2 }, 5, 2)
    draw_houses(plan, lane)
    plan.entry("The lane", 3, lane + 2)
    plan.entry("The fields", 4, 50)
    plan.entry("The orchard", 68, 4)
    plan.road(2, lane + 3, 34, lane + 2, 70, lane + 2)
    plan.beat(22, lane + 2, 54, lane + 2)
    plan.beat(31, lane + 6, 31, 51, 56, 51)
    plan.beat(45, lane - 2, 45, 2, 22, 2)
    plan.lookout(28, lane - 2)
    plan.lookout(50, lane + 6)
    plan.lookout(45, lane - 6)
    for x = 20, 56, 18 do
      plan.lamp(x, lane - 1)
    end
    plan.lamp(44, lane + 7)
  end,
}
