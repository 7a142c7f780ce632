-- A mission's map while it is made. All is laid out in cells of one unit, and a wall or a fence takes
-- the first row or column of tiles of the cells that it runs along. A box is {x=, y=, w=, h=}.
local new_dice = require "missions.dice"

local TILES = 4 -- to a cell
local ROW = 1024 -- more cells than a map is wide

return function(plan, terms)
  local town = new_dice(terms.attempt << 32 | terms.seed)
  local uses, owners = {}, {}
  town.plan, town.terms, town.size = plan, terms, { plan.size[1], plan.size[2] }
  town.paints, town.objects = {}, {}
  town.KEPT, town.FILLED = 1, 2 -- a cell that is kept clear, for a way or a post; and one that is not

  -- Drops this attempt at the seed, for the next.
  function town.insist(value)
    return value or error(town)
  end

  function town.add(object)
    table.insert(town.objects, object)
    return object
  end

  -- These two take tiles.
  function town.paint(tile, x, y, width, height)
    table.insert(town.paints, { tile, x, y, width, height })
  end

  function town.add_over(object, x, y, width, height)
    object.at = { (x + width / 2) / TILES, (y + height / 2) / TILES }
    object.size = { width / TILES, height / TILES }
    return town.add(object)
  end

  function town.tiles(box)
    return TILES * box.x, TILES * box.y, TILES * box.w, TILES * box.h
  end

  function town.grown(box, margin)
    return { x = box.x - margin, y = box.y - margin, w = box.w + 2 * margin, h = box.h + 2 * margin }
  end

  function town.cell(at)
    return { x = math.floor(at[1]), y = math.floor(at[2]), w = 1, h = 1 }
  end

  function town.middle(box)
    return { box.x + box.w // 2 + 0.5, box.y + box.h // 2 + 0.5 }
  end

  function town.distance(a, b)
    local x, y = a[1] - b[1], a[2] - b[2]
    return math.sqrt(x * x + y * y)
  end

  -- The ground or the room that has the cell; nil for solid rock.
  function town.owner(x, y)
    return owners[y * ROW + x]
  end

  function town.claim(area)
    local use = area.style == "water" and town.FILLED or 0
    for y = area.y, area.y + area.h - 1 do
      for i = y * ROW + area.x, y * ROW + area.x + area.w - 1 do
        owners[i], uses[i] = area, use
      end
    end
    town.paint(use == 0 and "floor" or "low", town.tiles(area))
  end

  -- Never to an earlier use.
  function town.mark(box, use)
    for y = box.y, box.y + box.h - 1 do
      for i = y * ROW + box.x, y * ROW + box.x + box.w - 1 do
        uses[i] = uses[i] and uses[i] < use and use or uses[i]
      end
    end
  end

  -- The greatest in the box, or 0 if it is all free. With an owner, only its cells count.
  function town.use_of(box, owner)
    local most = 0
    for y = box.y, box.y + box.h - 1 do
      for i = y * ROW + box.x, y * ROW + box.x + box.w - 1 do
        local use = owner and owners[i] ~= owner and 0 or uses[i] or 2
        most = use > most and use or most
      end
    end
    return most
  end

  -- The centre of a cell near there that is not filled, and is then kept clear. It is in `room`, or
  -- else out of doors.
  function town.footing(at, room)
    for reach = 0, 4 do
      local around = town.grown(town.cell(at), reach)
      for y = around.y, around.y + around.h - 1 do
        for i = y * ROW + around.x, y * ROW + around.x + around.w - 1 do
          if owners[i] and uses[i] < town.FILLED and (owners[i] == room or not (room or owners[i].house)) then
            uses[i] = town.KEPT
            return { i - y * ROW + 0.5, y + 0.5 }
          end
        end
      end
    end
    town.insist(false)
  end

  -- Off the wall that its cell may share.
  function town.place_in(area, box)
    return { box.x + (box.x == area.x and 0.625 or 0.5), box.y + (box.y == area.y and 0.625 or 0.5) }
  end

  -- Takes a cell of the room for something solid, which then closes no way.
  function town.nook(room)
    for _ = 1, 40 do
      local cell = town.cell { town.roll(room.x, room.x + room.w - 1),
        town.roll(room.y, room.y + room.h - 1) }
      if town.use_of(cell) == 0 and town.use_of(town.grown(cell, 1), room) < town.FILLED then
        town.mark(cell, town.FILLED)
        return town.place_in(room, cell)
      end
    end
    town.insist(false)
  end

  return town
end
