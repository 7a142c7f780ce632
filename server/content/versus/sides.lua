-- The two teams, and the server's squads that stand in for players.
local sides = {}

local LEAST_SQUADS = 2

sides.TEAMS = { "west", "east" }
sides.OTHER = { west = "east", east = "west" }

function sides.of(squad)
  return sides.TEAMS[sortie.squad(squad).team + 1]
end

function sides.is_at_home(squad)
  return sortie.count { squad = squad, inside = sides.of(squad) .. " depot" } > 0
end

function sides.players(team)
  return sortie.squads { team = team, players = true, fallen = true }
end

function sides.stand_ins(team)
  return sortie.squads { team = team, players = false, fallen = true }
end

-- A fresh squad in the middle of a round waits as one that was wiped out does, so that leaving and
-- coming back under any name is no quicker than falling.
function sides.hold_back(squad)
  for _, soldier in ipairs(sortie.soldiers { squad = squad }) do
    sortie.hurt(soldier.id)
  end
end

-- Each team is made up to the size of the other, a squad at a time.
function sides.even_up(is_in_a_round)
  for _, team in ipairs(sides.TEAMS) do
    local present = sides.stand_ins(team)
    local wanted = math.max(LEAST_SQUADS, #sides.players(sides.OTHER[team])) - #sides.players(team)
    if #present < wanted then
      local squad = sortie.spawn { at = team, team = team, returns = true,
        units = "rifle, breacher, rifle, gunner, rifle" }
      if is_in_a_round then
        sides.hold_back(squad)
      end
    elseif #present > math.max(0, wanted) then
      sortie.remove(present[#present])
    end
  end
end

function sides.dismiss_stand_ins()
  for _, squad in ipairs(sortie.squads { players = false, fallen = true }) do
    sortie.remove(squad)
  end
end

function sides.halt()
  for _, squad in ipairs(sortie.squads { players = false }) do
    sortie.order(squad, { order = "stop" })
  end
end

return sides
