local OFFICES = "office office store office kitchen"

-- A cross, whose foot is the banking hall and whose head is the vault.
local function draw_bank(plan, x, y)
  local wing = plan.roll(8, 10)
  plan.house { title = "Bank", main = true, doors = 3, windows = 45,
    { x, y + 13, 16, 14, "marble" },
    { x, y + 7, 12, 6, "office lobby", 7, upstairs = "office" },
    { x + 12, y + 7, 4, 6, "stairs" },
    { x - wing, y + 7, wing, 11, OFFICES, 6, upstairs = OFFICES },
    { x + 16, y + 7, wing, 11, OFFICES, 6, upstairs = "office lobby" },
    { x + 3, y, 9, 7, "vault", strong = true },
    bevels = { { x, y + 27, 4, -4 }, { x + 16, y + 27, -4, -4 } } }
  plan.scenery("tills", "low", x + 3, y + 16, 10, 1)
  for _, across in ipairs { 3, 12 } do
    plan.scenery("pillar", "wall", x + across, y + 20, 1, 1)
  end
  for across = 2, 14, 3 do
    plan.scenery("pillar", "wall", x + across, y + 30, 1, 1)
  end
  plan.scenery("crest", nil, x + 6, y + 19, 4, 4)
end

return {
  title = "The bank",
  about = "A marble hall on an open square, with offices round a vault.",
  size = { 72, 58 },

  draw = function(plan)
    local x = plan.roll(26, 30)
    plan.ground("square", 1, 1, 70, 56)
    plan.ground("street", 1, 49, 70, 6)
    plan.ground("street", 44, 2, 26, 8)
    plan.ground("marble", x - 1, 31, 18, 6)
    plan.ground("garden", 2, 2, 12, 22)
    plan.scenery("markings", nil, 2, 51, 68, 2)
    draw_bank(plan, x, 4)
    plan.scenery("fountain", "low", x + 5, 40, 6, 6)
    plan.scenery("van", "wall", plan.roll(47, 52), 4, 5, 2)
    plan.scenery("van", "wall", plan.roll(48, 56), 49, 5, 2)
    plan.scenery("car", "low", plan.roll(9, 20), 53, 4, 2)
    plan.fence("wall", 60, 1, 60, 4)
    plan.fence("wall", 60, 8, 60, 14)
    plan.house { title = "Café", windows = 90,
      { 13, 33, 8, 9, "shop" }, { 8, 33, 5, 9, "kitchen store", 5 }, bevels = { { 21, 42, -3, -3 } } }
    plan.house { title = "Guardroom", { 53, 31, 9, 8, "office barracks", 5 } }
    plan.entry("The avenue", 3, 53)
    plan.entry("The loading bay", 68, 5)
    plan.entry("The gardens", 4, 4)
    plan.entry("The taxi rank", 68, 53)
    plan.road(2, 51, 36, 52, 70, 52)
    plan.beat(24, 47, 24, 38, 48, 38, 48, 47, 24, 47)
    plan.beat(58, 18, 58, 27, 49, 27)
    plan.beat(16, 16, 16, 27, 23, 27)
    plan.lookout(x + 3, 37)
    plan.lookout(x + 14, 37)
    plan.lookout(46, 8)
    for _, at in ipairs { { x, 40 }, { x + 16, 40 }, { 16, 48 }, { 56, 47 }, { 54, 9 }, { 17, 26 } } do
      plan.lamp(at[1], at[2])
    end
  end,
}
