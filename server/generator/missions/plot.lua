-- What a goal is written with: rooms, things, locks and steps. A key raises a flag and is no item, so it
-- opens its door for all, and cannot leave with a player.
local houses = require "missions.houses"

local USUAL_SUPPLIES = "medkit:1,flash:2,frag:1"
local SEARCH_RADIUS = 9
local FAR_FROM_ENTRY = 16

return function(town)
  local terms, last_step = town.terms, nil
  local facts

  for _, house in ipairs(town.plan.houses) do
    town.main = house.main and house or town.main
  end
  assert(town.main, "the site " .. terms.site .. " has no main house")

  -- Tells missions.play, for which it is `mission.facts[name]`: a number, a point or some text.
  function town.fact(name, value)
    facts["_" .. name] = type(value) == "table" and "@" .. value[1] .. "," .. value[2] or value
  end

  for i, entry in ipairs(town.plan.entries) do
    entry.at = town.footing(entry.at)
    town.mark(town.grown(town.cell(entry.at), 2), town.KEPT)
    town.add { type = "spawn", name = "entry" .. i, at = entry.at }
    town.add { type = "scenery", style = "rally", at = entry.at, size = { 3, 3 } }
    entry.exit = town.add { type = "trigger", name = "exit", at = entry.at, size = { 3, 3 }, sets = "done" }
  end
  table.insert(town.objects, 1, { type = "spawn", at = town.plan.entries[1].at })
  facts = town.add { type = "marker", name = "mission", at = town.plan.entries[1].at }

  -- The largest other house.
  function town.annex()
    local best
    for _, house in ipairs(town.plan.houses) do
      best = house ~= town.main and (not best or house.room_count > best.room_count) and house or best
    end
    return best
  end

  -- Takes a room that nothing else has, deep in a house. It may be wanted `downstairs`, `strong` if the
  -- house has one, or such that it can be `locked` without shutting any other off.
  function town.room(wanted)
    local house, best, most = wanted.house or town.main, nil, -math.huge
    for _, room in ipairs(town.rooms) do
      if room.house == house and not room.is_taken and room.style ~= "stairs" and math.min(room.w, room.h) > 3
        and not (wanted.downstairs and room.floor > 1) then
        local merit = 2 * math.min(room.depth, 3) + town.roll(0, 5)
          + (room.is_strong and (wanted.strong and 50 or -50) or 0)
          - (town.is_near_entry(town.middle(room), FAR_FROM_ENTRY) and 10 or 0)
        if merit > most
          and (not wanted.locked or select(2, houses.depths(house, room)) == house.room_count - 1) then
          best, most = room, merit
        end
      end
    end
    town.insist(best).is_taken = true
    return best
  end

  -- An object that stays hidden until somebody has come into its room.
  function town.thing(room, object)
    object.at, object.solid, object.hidden = town.nook(room), true, true
    return town.add(object)
  end

  -- The middle of a room near that one, for an area that holds both.
  function town.area_round(room, at)
    local radius, choices = terms.intel and SEARCH_RADIUS / 2 or SEARCH_RADIUS, {}
    for _, other in ipairs(town.rooms) do
      if other.floor == room.floor and not other.is_locked
        and town.distance(town.middle(other), at) < radius - 1 then
        table.insert(choices, other)
      end
    end
    local chosen = town.pick(choices)
    return chosen and town.footing(town.middle(chosen), chosen) or at, radius
  end

  -- The next objective, which is over when the condition `done` holds. Its marker is an area round
  -- `object` in `room`; or else just the point `at`. With `beside`, the one after it is shown too.
  function town.step(step)
    local object, room = step.object, step.room
    local objective = { type = "objective", text = step.text, done = step.done, at = step.at,
      _beside = step.beside }
    if room then
      objective.at, objective._radius = town.area_round(room, object.at)
      objective._room, objective._object = room.name, object.name
    end
    town.add(objective)
    last_step = last_step and last_step .. " & (" .. step.done .. ")" or "(" .. step.done .. ")"
  end

  function town.lock(room, condition, text)
    room.is_locked = true
    for _, wall in ipairs(room.doors) do
      wall.door.requires, wall.door.locked = condition, text
    wall.door.blowable = room.is_sealed and "false"
    end
  end

  -- Locks the room, and adds the step of finding its key, which whoever breaks in can leave out.
  function town.lock_with_key(room)
    town.lock(room, "key", "Locked. Find the key, or use a charge.")
    local other = town.room { house = town.chance(35) and town.annex() or nil }
    local chest = town.thing(other, { type = "chest", name = "key", sets = "key",
      loot = terms.supplies or USUAL_SUPPLIES, text = "You have the key. It opens the door for everyone." })
    town.post(other, "guards")
    town.step { text = "Find the key, or break in", done = "key", room = other, object = chest,
      beside = true }
    town.fact("locked", room.name)
  end

  -- In the corners of so many rooms of the main house.
  function town.cameras(count)
    for _, room in ipairs(town.shuffled(town.rooms)) do
      local corner = town.roll(0, 3)
      local cell = town.cell { corner % 3 == 0 and room.x or room.x + room.w - 1,
        corner < 2 and room.y or room.y + room.h - 1 }
      if count > 0 and room.house == town.main and not room.is_guarded and not room.has_camera
        and room.style ~= "stairs" and town.use_of(cell) == 0 then
        room.has_camera, count = true, count - 1
        town.mark(cell, town.KEPT)
        town.add { type = "camera", name = "camera", at = town.place_in(room, cell), hp = 15, sight = 7,
          field_of_view = 40, facing = 45 + 90 * corner, _rests = 45 + 90 * corner }
      end
    end
  end

  -- What every mission has, once its goal is written.
  function town.finish_plot()
    town.garrison()
    town.cameras(terms.expected and 3 or 0)
    town.add { type = "fusebox", name = "fuses", at = town.nook(town.room { downstairs = true }),
      solid = true, usable = true, style = "console",
      switches = (terms.night or town.main.dark) and "mains" or nil }
    for _, house in ipairs(town.plan.houses) do
      for _, room in ipairs(house.main and {} or town.rooms) do
        if room.house == house and not room.is_taken and not house.is_stocked and room.style ~= "stairs" then
          house.is_stocked = town.add { type = "chest", name = "supplies", at = town.nook(room),
            loot = terms.supplies or USUAL_SUPPLIES }
        end
      end
    end
    local reserves = {}
    for i = 1, 8 do
      reserves[i] = town.draw("reserves")
    end
    town.fact("reserves", table.concat(reserves, ";"))
    town.fact("ground_height", town.plan.size[2])
    town.fact("door", town.footing(town.main.ways_in[1].door.at))
    for _, name in ipairs { "goal", "site", "seed", "difficulty", "run", "strength", "cut_off", "captive" } do
      town.fact(name, terms[name])
    end
    -- For the proof, a way out ends every mission. In play, missions.play decides.
    for _, entry in ipairs(town.plan.entries) do
      entry.exit.requires = last_step
    end
    town.step { text = "Get to a way out", done = "done", at = town.plan.entries[1].at }
  end
end
