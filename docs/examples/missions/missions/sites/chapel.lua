return {
  title = "The chapel",
  size = { 60, 40 },
  draw = function(plan)
    plan.ground("garden", 1, 1, 58, 38)
    plan.ground("yard", 1, 30, 58, 4)
    plan.house { main = true,
      { 26, 12, 18, 8, "marble" },
      { 32, 6, 6, 6, "office" },
      { 32, 20, 10, 6, "lobby store", 5 },
      bevels = { { 44, 12, -3, 3 }, { 44, 20, -3, -3 } } }
    plan.house { { plan.roll(46, 49), 22, 9, 5, "living bedroom", 5 } }
    plan.scenery("car", "low", 14, 30, 4, 2)
    plan.entry("The lane", 3, 32)
    plan.entry("The meadow", 4, 4)
    plan.road(2, 33, 30, 32, 58, 32)
    plan.beat(24, 28, 54, 29)
    plan.lamp(30, 28)
  end,
}
