-- Hostiles. Each post has a flag of its own, so that those who fall stay down.
local USUAL = {
  guards = { "rifle:1", "rifle:2", "rifle:1,blade:1", "rifle:3", "rifle:2,blade:1" },
  patrols = { "rifle:1", "rifle:2", "rifle:2,blade:1" },
  lookouts = { "rifle:1", "rifle:1", "rifle:2" },
  reserves = { "rifle:2", "rifle:2,blade:1", "rifle:3,blade:1" },
  bosses = { "rifle:3", "rifle:3,blade:1", "rifle:4,blade:2" },
  targets = { "rifle:1" },
  hostages = { "rifle:1" },
}
local THIRDS = { easy = 0, normal = 1, hard = 2 }
local USUAL_STRENGTH = 3
local SAFE_INDOORS, SAFE_OUTDOORS = 11, 15 -- from an entry
local FACINGS = { "north", "east", "south", "west" }
local ABSENT_MINDED_PERCENT = 60 -- of guards, who look one way and not at the doors

return function(town)
  local terms = town.terms
  local third, strength = THIRDS[terms.difficulty], (terms.strength or USUAL_STRENGTH) - USUAL_STRENGTH
  local post_count = 0

  local function is_armoured(units)
    for _, unit in ipairs(terms.unarmoured and terms.armoured or {}) do
      if units:find(unit, 1, true) then
        return true
      end
    end
  end

  -- Easy draws from the first third of a roster and hard from the last. Strength moves that along.
  function town.draw(duty)
    local roster = terms[duty] or USUAL[duty]
    local count = #roster
    local place = town.roll(third * count // 3, ((third + 1) * count - 1) // 3)
    place = math.max(1, math.min(place + 1 + (strength * count + town.roll(0, 20)) // 21, count))
    while place > 1 and is_armoured(roster[place]) do
      place = place - 1
    end
    return roster[place]
  end

  -- `where` is a room, or a point out of doors. Each further squad of players meets more hostiles at
  -- every other post, unless it has a name.
  function town.post(where, duty, more)
    post_count = post_count + 1
    local room, flag = where.house and where, "post" .. post_count
    local at, first = room and town.middle(room) or where, nil
    for squads = 1, more and more.name and 1 or terms.squads or 1 do
      if squads == 1 or duty == "bosses" or (post_count + squads) % 2 == 0 then
        local hostile = town.add { type = "hostile", sets = flag, alarm = "alarm",
          name = squads == 1 and flag or flag .. "+" .. squads,
          at = town.footing({ at[1] + town.roll(-1, 1), at[2] + town.roll(-1, 1) }, room),
          units = town.draw(squads > 1 and duty == "bosses" and "guards" or duty),
          requires = squads > 1 and "squads" .. squads or nil,
          facing = duty == "guards" and town.chance(ABSENT_MINDED_PERCENT) and town.pick(FACINGS) or nil }
        for key, value in pairs(more or {}) do
          hostile[key] = value
        end
        first = first or hostile
      end
    end
    if room then
      room.is_guarded = true
    end
    return first
  end

  function town.is_near_entry(at, within)
    for _, entry in ipairs(town.plan.entries) do
      if town.distance(entry.at, at) < (within or SAFE_INDOORS) then
        return true
      end
    end
  end

  -- Puts guards in so many of the house's rooms, on normal. Gives each as {room, hostile}.
  function town.guard(house, count)
    local posts = {}
    count = count + (house.main and third - 1 + (strength + 1) // 3 or 0)
    for _, room in ipairs(town.shuffled(town.rooms)) do
      if #posts < count and room.house == house and not room.is_guarded and room.style ~= "stairs"
        and math.min(room.w, room.h) > 3 and not town.is_near_entry(town.middle(room)) then
        table.insert(posts, { room, town.post(room, "guards") })
      end
    end
    house.is_guarded = true
    return posts
  end

  local function patrol(where, points)
    local name = "beat" .. post_count
    town.add { type = "route", name = name, points = points }
    town.post(where, "patrols", { route = name })
  end

  -- To and fro through a door of the main house, between two rooms that have nobody else.
  local function walk_indoors()
    for _, wall in ipairs(town.walls) do
      local a, b = wall.room, wall.other
      if wall.door and wall.is_inner and a.house.main and not (a.is_guarded or b.is_guarded or a.is_taken
        or b.is_taken or a.style == "stairs" or b.style == "stairs" or town.is_near_entry(wall.door.at)) then
        return patrol(a, { town.footing(town.middle(a), a), town.footing(town.middle(b), b) })
      end
    end
  end

  -- All that the goal has not placed itself.
  function town.garrison()
    for _, house in ipairs(town.plan.houses) do
      if not house.is_guarded then
        town.guard(house, house.main and 3 or 1)
      end
    end
    if not town.is_all_posted then
      walk_indoors()
    end
    local lookouts = 2
    for _, at in ipairs(town.shuffled(town.plan.lookouts)) do
      if lookouts > 0 and not town.is_near_entry(at, SAFE_OUTDOORS) then
        town.post(at, "lookouts")
        lookouts = lookouts - 1
      end
    end
    local patrols = third + 1 + (terms.expected and 1 or 0)
    for i, beat in ipairs(town.shuffled(town.plan.beats)) do
      local points = {}
      for place, at in ipairs(i <= patrols and beat or {}) do
        points[place] = town.footing(at)
      end
      if points[1] then
        patrol(points[1], points)
      end
    end
  end
end
