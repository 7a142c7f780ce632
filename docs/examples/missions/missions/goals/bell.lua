local stars = require "missions.stars"

return {
  title = "Ring the bell",
  way_out = "Get away",
  stars = { stars.unseen, stars.within(60) },

  write = function(town)
    local room = town.room {}
    local bell = town.thing(room, { type = "bell", name = "bell", use_time = 2, sets = "rung" })
    town.post(room, "guards")
    town.step { text = "Find the bell, and ring it", done = "rung", room = room, object = bell }
  end,

  during = function(mission, is_rung)
    if is_rung then
      mission.clock("dawn")
    elseif not mission.left("dawn") then
      mission.clock("dawn", "Dawn", 120)
    elseif mission.left("dawn") == 0 then
      mission.fail "Too late."
    end
  end,
}
