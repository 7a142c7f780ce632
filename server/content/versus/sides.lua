-- The two teams, and the server's squads in them.
local sides = {}

local FILL = 2 -- as in world.json
local POSTS = { { 2, -1.5 }, { 2, 1.5 }, { 0, 2.5 }, { 0, -2.5 } } -- from the ground's centre, for the east

sides.TEAMS = { "west", "east" }
sides.OTHER = { west = "east", east = "west" }

local extras = { west = {}, east = {} }

function sides.of(squad)
  return sides.TEAMS[sortie.squad(squad).team + 1]
end

function sides.is_at_home(squad)
  return sortie.count { squad = squad, inside = sides.of(squad) .. " depot" } > 0
end

local function squads_of(team, are_players)
  return sortie.squads { team = team, players = are_players, fallen = true }
end

-- The players of whom something can be saved.
function sides.accounts(team)
  local squads = {}
  for _, squad in ipairs(squads_of(team, true)) do
    if not sortie.squad(squad).guest then
      table.insert(squads, squad)
    end
  end
  return squads
end

-- The world fills each team up to two. Past that, the smaller is made up to the larger.
function sides.even_up()
  for _, team in ipairs(sides.TEAMS) do
    local own, list = math.max(FILL, #squads_of(team, true)), extras[team]
    local wanted = math.max(0, #squads_of(sides.OTHER[team], true) - own)
    if #list < wanted then
      table.insert(list, sortie.spawn { at = team, team = team, returns = true,
        units = "rifle, breacher, rifle, gunner, rifle" })
    elseif #list > wanted then
      sortie.remove(table.remove(list))
    end
  end
end

function sides.halt()
  for _, team in ipairs(sides.TEAMS) do
    for _, squad in ipairs(squads_of(team, false)) do
      sortie.order(squad, { order = "stop" })
    end
  end
end

function sides.send(room)
  local centre = sortie.object(room).at
  for _, team in ipairs(sides.TEAMS) do
    for i, squad in ipairs(squads_of(team, false)) do
      local post = POSTS[(i - 1) % #POSTS + 1]
      sortie.send(squad, { centre[1] + (team == "east" and post[1] or -post[1]), centre[2] + post[2] })
    end
  end
end

return sides
