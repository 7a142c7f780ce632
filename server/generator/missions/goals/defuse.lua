local stars = require "missions.stars"

local SECONDS = { easy = 210, normal = 150, hard = 120 }
local TWIN_SECONDS = 12 -- from when either is defused

local function has_found(mission)
  return sortie.object("bomb").properties.hidden ~= "true" or mission.state.twin == "defused"
end

-- A second squad has a second bomb to find, which is wired to the first.
local function mind_the_twin(mission)
  local state, facts = mission.state, mission.facts
  if not state.twin and not sortie.flag("defused") and mission.squad_count() > 1
    and mission.left("bomb") > SECONDS[facts.difficulty] / 2 then
    state.twin = "live"
    sortie.announce { "There are two bombs. Defuse one, and the other goes off in {1} s.", TWIN_SECONDS }
  end
  state.twin = sortie.flag("twin") and "defused" or state.twin
  if state.twin and (sortie.flag("defused") or sortie.flag("twin")) and mission.squad_count() > 1
    and mission.left("bomb") > TWIN_SECONDS then
    mission.clock("bomb", "The bomb", TWIN_SECONDS)
  end
  if state.twin == "live" then
    local aim, is_found = mission.search("twin", { text = "Defuse the second bomb", room = facts.twin_room,
      centre = facts.twin_area, radius = facts.twin_radius, at = sortie.object("twin").at })
    if is_found and sortie.object("twin").properties.hidden == "true" then
      sortie.change("twin", { hidden = "" })
    end
    return aim
  end
end

local function bomb_in(town, room, name, flag)
  town.post(room, "guards")
  return town.thing(room, { type = "bomb", name = name, use_time = 5, sets = flag, text = "It is defused." })
end

return {
  title = "Defuse the bomb",
  about = "It is somewhere in the main building, and its clock is running. Two squads will find two.",
  won = "The bomb is defused.",
  stars = { stars.by("Find the bomb within {1} s", 40, has_found), stars.within(60) },

  write = function(town)
    local room, other = town.room {}, town.room { house = town.annex() }
    town.step { text = "Find the bomb, and defuse it", done = "defused", room = room,
      object = bomb_in(town, room, "bomb", "defused") }
    town.post(room, "guards")
    local area, radius = town.area_round(other, bomb_in(town, other, "twin", "twin").at)
    town.fact("twin_room", other.name)
    town.fact("twin_area", area)
    town.fact("twin_radius", radius)
    town.guard(town.main, 5)
  end,

  during = function(mission, is_defused)
    if not mission.left("bomb") then
      mission.clock("bomb", "The bomb", SECONDS[mission.facts.difficulty])
    end
    local twin = mind_the_twin(mission)
    if mission.left("bomb") == 0 and (twin or not is_defused) then
      mission.fail "The bomb has gone off."
      if mission.state.outcome then
        sortie.effect("explosion", is_defused and "twin" or "bomb")
        sortie.effect("shake")
      end
    end
    if is_defused then
      return twin
    end
    return nil, twin
  end,
}
