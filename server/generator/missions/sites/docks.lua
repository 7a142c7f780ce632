local function moor_ship(plan, x, is_main)
  plan.ground("pier", x + 4, 15, 3, 3)
  plan.ground("pier", x + 22, 15, 3, 3)
  plan.house { title = "Ship", main = is_main, windows = 30,
    { x, 5, 10, 10, "barracks kitchen plate office", 5 },
    { x + 10, 5, 9, 10, "deck" },
    { x + 19, 5, 9, 10, "deck" },
    { x + 28, 5, 9, 10, "deck" },
    bevels = { { x + 37, 5, -5, 5, beyond = "low" }, { x + 37, 15, -5, -5, beyond = "low" } } }
  plan.scenery("hatch", "low", x + 13, 9, 3, 2)
  plan.scenery("hatch", "low", x + 22, 9, 3, 2)
end

-- In rows, with lanes between them.
local function stack_containers(plan, left, top, columns, rows)
  for column = 0, columns - 1 do
    for row = 0, rows - 1 do
      if plan.chance(80) then
        plan.scenery("container", "wall", left + 9 * column + plan.roll(0, 1), top + 4 * row, 6, 2)
      end
    end
  end
end

return {
  title = "The docks",
  about = "Lanes between containers, a warehouse, and a ship with two gangways.",
  size = { 76, 54 },

  draw = function(plan)
    local ship, is_aboard = plan.roll(17, 21), plan.chance(35)
    plan.ground("quay", 1, 18, 74, 35)
    plan.ground("water", 1, 1, 74, 17)
    plan.ground("street", 1, 24, 74, 4)
    plan.ground("pier", 68, 1, 4, 17)
    moor_ship(plan, ship, is_aboard)
    plan.scenery("boat", "low", 64, 4, 3, 7)
    plan.scenery("boat", "low", 4, plan.roll(8, 13), 7, 3)
    plan.scenery("rails", nil, 1, 18, 74, 2)
    local x = plan.roll(33, 36)
    plan.house { title = "Warehouse", main = not is_aboard, doors = 4, windows = 30,
      { x, 32, 16, 14, "store", 11 },
      { x + 16, 36, 9, 10, "office store kitchen", 6, upstairs = "office office store" },
      { x + 16, 32, 5, 4, "stairs" },
      { x + 3, 46, 10, 4, "store plate", 5 } }
    plan.house { title = "Customs", { 20, 44, 8, 6, "office store", 5 } }
    stack_containers(plan, 11, 30, 2, 3)
    stack_containers(plan, 65, 30, 1, 4)
    stack_containers(plan, 10, 43, 1, 2)
    plan.scenery("container", "wall", 9, 20, 6, 2)
    plan.scenery("truck", "wall", plan.roll(55, 59), 20, 5, 2)
    plan.entry("The gate", 3, 26)
    plan.entry("The jetty", 70, 5)
    plan.entry("The back fence", 4, 50)
    plan.road(2, 26, 38, 26, 74, 26)
    plan.beat(22, 23, 58, 25)
    plan.beat(30, 29, 30, 52, 62, 52)
    plan.beat(63, 48, 63, 29, 40, 29)
    plan.lookout(ship + 6, 20)
    plan.lookout(ship + 26, 20)
    plan.lookout(50, 30)
    for along = 18, 66, 16 do
      plan.lamp(along, 23)
    end
    plan.lamp(31, 42)
    plan.lamp(63, 40)
  end,
}
