-- Hold the ground: whichever team has more soldiers on it scores a point a second.
local sides = require "sides"
local holding = { TITLE = "Hold the ground", GOAL = 60 }

local POSTS = { { 2, -1.5 }, { 2, 1.5 }, { 0, 2.5 }, { 0, -2.5 } } -- from the ground's centre, for the east

function holding.begin() end

function holding.watch() end

function holding.brief(ground)
  sortie.objective { at = ground.marker,
    text = { "Choose your squad. When the gates open, take {1}.", { ground.title } } }
end

local function send_stand_ins(team, room)
  local centre = sortie.object(room).at
  for i, squad in ipairs(sides.stand_ins(team)) do
    local post = POSTS[(i - 1) % #POSTS + 1]
    sortie.send(squad, { centre[1] + (team == "east" and post[1] or -post[1]), centre[2] + post[2] })
  end
end

function holding.follow(points, ground)
  for _, team in ipairs(sides.TEAMS) do
    local own = sortie.count { team = team, inside = ground.room }
    local theirs = sortie.count { team = sides.OTHER[team], inside = ground.room }
    local words = own > theirs and "You hold {1}, {2} against {3}. Stay on it."
      or theirs > own and "They hold {1}, {3} against {2}. Take it back!"
      or "Take {1}: the team with more soldiers on it scores."
    points[team] = points[team] + (own > theirs and 1 or 0)
    sortie.objective { team = team, text = { words, { ground.title }, own, theirs }, at = ground.marker,
      progress = points[team], goal = holding.GOAL }
    send_stand_ins(team, ground.room)
  end
end

return holding
