local stars = require "missions.stars"

return {
  title = "Clear the building",
  about = "Put down everyone in the main building, room by room. Do not just walk in at a door.",
  won = "The building is clear.",
  stars = { stars.blasted(4), stars.unhurt },
  counts = true,

  write = function(town)
    local last = town.room {}
    local commander = town.post(last, "bosses")
    local posts = town.guard(town.main, 6)
    town.is_all_posted = true -- so nobody is added who is not a step
    table.sort(posts, function(a, b) return 10 * a[1].floor + a[1].depth < 10 * b[1].floor + b[1].depth end)
    for _, post in ipairs(posts) do
      town.step { text = "Clear the building", done = post[2].sets, room = post[1], object = post[2] }
    end
    town.step { text = "Take down their commander", done = commander.sets, room = last, object = commander }
  end,
}
