-- Rooms, walls, doors, windows and stairs. Upper storeys lie in rows below all the rest.
local houses = {}

local NARROWEST = 4 -- a room in which a squad can still fan out
local STOREY_GAP = 10 -- so that no shot is heard on another storey
local LOOP_PERCENT = 30 -- of the walls that could take a second way into a room

-- Cuts it across its length until no side is over `longest`, or nearly.
local function divide(town, box, longest, pieces)
  local along, length = table.unpack(box.w >= box.h and { "x", "w" } or { "y", "h" })
  if not longest or box[length] < 2 * NARROWEST or box[length] <= longest + town.roll(-1, 1) then
    table.insert(pieces, box)
    return pieces
  end
  local first, second = town.grown(box, 0), town.grown(box, 0)
  first[length] = town.roll(NARROWEST, box[length] - NARROWEST)
  second[along], second[length] = box[along] + first[length], box[length] - first[length]
  return divide(town, second, longest, divide(town, first, longest, pieces))
end

-- Cuts a corner off.
local function bevel(town, cut, shift, beyond)
  local x, y = cut.corner[1] + shift[1], cut.corner[2] + shift[2]
  local dx, dy = cut.inner[1] - cut.corner[1], cut.inner[2] - cut.corner[2]
  local side = math.abs(dx)
  for row = 0, 4 * side do
    local down, width = 4 * y + row * dy // side, 4 * side - row + 1
    town.paint("wall", dx > 0 and 4 * x or 4 * x - width + 1, down, width, 1)
    town.paint(beyond, dx > 0 and 4 * x or 4 * x - width + 3, down, width - 2, 1)
    town.mark({ x = dx > 0 and x or x - width // 4 - 1, y = down // 4, w = width // 4 + 1, h = 1 },
      town.FILLED)
  end
end

local function raise_storey(town, house, floor, shift)
  local rooms = {}
  for _, wing in ipairs(house) do
    local styles = (floor == 1 or wing[5] == "stairs") and wing[5] or wing.upstairs
    local box = { x = wing.x + shift[1], y = wing.y + shift[2], w = wing.w, h = wing.h }
    styles = styles and styles:split(" ")
    for i, room in ipairs(styles and divide(town, box, wing[6], {}) or {}) do
      table.insert(rooms, room)
      table.insert(town.rooms, room)
      room.style, room.number = styles[(i - 1) % #styles + 1], #town.rooms
      room.name = room.style .. " " .. room.number
      room.house, room.floor, room.doors, room.is_strong = house, floor, {}, wing.strong and floor == 1
      house.stairs[floor] = room.style == "stairs" and room or house.stairs[floor]
      town.claim(room)
      town.add_over({ type = "room", name = room.name, style = room.style }, town.tiles(room))
    end
  end
  for _, room in ipairs(rooms) do
    local x, y, width, height = town.tiles(room)
    town.paint("wall", x, y, width + 1, height + 1)
    town.paint("floor", x + 1, y + 1, width - 1, height - 1)
  end
  for _, cut in ipairs(house.bevels or {}) do
    bevel(town, cut, shift, floor > 1 and "wall" or cut.beyond or "floor")
  end
end

local function bounds_of(house)
  local left, top, right, bottom = math.huge, math.huge, 0, 0
  for _, wing in ipairs(house) do
    left, top = math.min(left, wing.x), math.min(top, wing.y)
    right, bottom = math.max(right, wing.x + wing.w), math.max(bottom, wing.y + wing.h)
  end
  return { x = left, y = top, w = right - left, h = bottom - top }
end

function houses.raise(town)
  local x, y = 2, town.size[2] + STOREY_GAP
  town.rooms = {}
  for _, house in ipairs(town.plan.houses) do
    local bounds = bounds_of(house)
    house.bounds, house.stairs = bounds, {}
    raise_storey(town, house, 1, { 0, 0 })
    for floor = 2, house.stairs[1] and (house.storeys or 2) or 1 do
      if x + bounds.w + 2 > town.size[1] then
        x, y = 2, town.size[2] + STOREY_GAP
      end
      raise_storey(town, house, floor, { x - bounds.x, y - bounds.y })
      x, town.size[2] = x + bounds.w + STOREY_GAP, math.max(town.size[2], y + bounds.h + 2)
    end
  end
end

-- A wall is a straight piece with one room on one side, and one room or ground, or rock, on the other.
local function find_walls(town, room, walls)
  for side = 0, 3 do
    local is_upright, is_far = side % 2 == 0, side >= 2
    local line = is_upright and room.x + (is_far and room.w or 0) or room.y + (is_far and room.h or 0)
    local first, beyond, wall = is_upright and room.y or room.x, is_far and line or line - 1, nil
    for along = first, first + (is_upright and room.h or room.w) - 1 do
      local other = town.owner(is_upright and beyond or along, is_upright and along or beyond)
      if not wall or wall.other ~= other then
        wall = { room = room, other = other, is_upright = is_upright, line = line, first = along, length = 0,
          is_inner = other and other.house }
        if not wall.is_inner or other.number > room.number then
          table.insert(walls, wall)
        end
      end
      wall.length = wall.length + 1
    end
  end
end

-- The tiles of so much of it, which is given in tiles too.
local function tiles_of(wall, along, length)
  if wall.is_upright then
    return 4 * wall.line, along, 1, length
  end
  return along, 4 * wall.line, length, 1
end

-- The cells on both sides of it.
local function cells_by(wall, along, length, depth)
  return wall.is_upright and { x = wall.line - depth, y = along, w = 2 * depth, h = length }
    or { x = along, y = wall.line - depth, w = length, h = 2 * depth }
end

-- Off the corners, so that there is room to stack up on both sides. False if it takes none.
local function hang_door(town, wall)
  for _ = 1, wall.length > 1 and 6 or 0 do
    local cell = wall.length == 2 and wall.first or town.roll(wall.first + 1, wall.first + wall.length - 2)
    local way = cells_by(wall, cell, wall.length == 2 and 2 or 1, wall.is_inner and 1 or 2)
    if town.use_of(way) < town.FILLED then
      wall.door_tile = 4 * cell + (wall.length == 2 and 3 or 0)
      town.mark(cells_by(wall, cell - 1, 3, 2), town.KEPT)
      town.paint("floor", tiles_of(wall, wall.door_tile, 4))
      wall.door = town.add_over({ type = "door" }, tiles_of(wall, wall.door_tile, 4))
      table.insert(wall.room.doors, wall)
      table.insert(wall.is_inner and wall.other.doors or {}, wall)
      return true
    end
  end
  return false
end

local function group_of(room)
  while room.joined do
    room = room.joined
  end
  return room
end

local function is_hallway(room)
  return room.style == "corridor" or room.style == "tunnel"
end

-- Every room on a corridor opens onto it. Then come the doors that it takes to join the rest, and a few
-- more that make loops, to flank by. A strong room has only one.
local function hang_inner_doors(town, walls)
  for round = 1, 3 do
    for _, wall in ipairs(walls) do
      local room, other = wall.room, wall.other
      if wall.is_inner and not wall.door and not (room.is_strong and room.doors[1])
        and not (other.is_strong and other.doors[1]) then
        local a, b = group_of(room), group_of(other)
        local is_wanted = round == 1 and (is_hallway(room) or is_hallway(other)) and a ~= b
          or round == 2 and a ~= b or round == 3 and wall.length > 2 and town.chance(LOOP_PERCENT)
        if is_wanted and hang_door(town, wall) and a ~= b then
          a.joined = b
        end
      end
    end
  end
end

-- Each is well away from the others.
local function hang_outer_doors(town, house, walls)
  house.ways_in = {}
  for _, wall in ipairs(walls) do
    local room = wall.room
    local is_apart = room.house == house and #house.ways_in < (house.doors or 2) and wall.other
      and not wall.is_inner and not room.is_strong and room.style ~= "stairs"
    for _, way in ipairs(is_apart and house.ways_in or {}) do
      is_apart = is_apart and (way.room ~= room or way.is_upright ~= wall.is_upright or way.line ~= wall.line)
        and (way.other ~= wall.other or way.line ~= wall.line)
    end
    if is_apart and hang_door(town, wall) then
      table.insert(house.ways_in, wall)
    end
  end
end

local function cut_windows(town, wall)
  wall.windows = {}
  local looks_out = not wall.is_inner and (wall.other or wall.room.floor > 1) and not wall.room.is_strong
  for cell = wall.first + town.roll(1, 2), looks_out and wall.first + wall.length - 2 or 0, 3 do
    local cells = cells_by(wall, cell, 1, 1)
    if town.use_of(cells, wall.room) == 0 and town.chance(wall.room.house.windows or 50) then
      town.paint("low", tiles_of(wall, 4 * cell, 4))
      if wall.other and town.use_of(cells) < town.FILLED then
        table.insert(wall.windows, cell)
        town.mark(cells, town.KEPT)
      end
    end
  end
end

local function add_stairs(town, house)
  for floor, well in ipairs(house.stairs) do
    town.mark(well, town.KEPT)
    town.add { type = "spawn", name = "landing " .. well.number,
      at = { well.x + well.w / 2, well.y + well.h / 2 } }
    for step = -1, 1, 2 do
      local to, way = house.stairs[floor + step], step > 0 and "up" or "down"
      local cell = town.cell(step > 0 and { well.x, well.y } or { well.x + well.w - 1, well.y + well.h - 1 })
      if to then
        town.add { type = "portal", name = way, style = way, arrival = "landing " .. to.number,
          at = { cell.x + 0.625, cell.y + 0.625 } }
      end
    end
  end
end

-- By room number, the doors between each room and the open air, if nobody passes through `shut`.
function houses.depths(house, shut)
  local depths, waiting = {}, {}
  local function reach(room, depth)
    if room and room.house and room ~= shut and not depths[room.number] then
      depths[room.number] = depth
      table.insert(waiting, room)
    end
  end
  for _, way in ipairs(house.ways_in) do
    reach(way.room, 0)
  end
  for _, room in ipairs(waiting) do
    for _, wall in ipairs(room.doors) do
      reach(wall.room == room and wall.other or wall.room, depths[room.number] + 1)
    end
    reach(room.style == "stairs" and house.stairs[room.floor + 1], depths[room.number])
  end
  return depths, #waiting
end

function houses.open(town)
  local walls = {}
  for _, room in ipairs(town.rooms) do
    find_walls(town, room, walls)
  end
  town.walls = town.shuffled(walls)
  hang_inner_doors(town, town.walls)
  for _, house in ipairs(town.plan.houses) do
    hang_outer_doors(town, house, town.walls)
    add_stairs(town, house)
    house.depths, house.room_count = houses.depths(house)
  end
  for _, room in ipairs(town.rooms) do
    room.depth = town.insist(room.house.depths[room.number])
  end
  for _, wall in ipairs(walls) do
    cut_windows(town, wall)
  end
end

-- Windows break, and a charge opens any inside wall, but for those of a room that `is_sealed`.
function houses.weaken(town)
  local function add(by, wall, first, after)
    if after - first >= 4 and not wall.room.is_sealed and not (wall.other and wall.other.is_sealed) then
      town.add_over({ type = "breakable", by = by, spare = true }, tiles_of(wall, first, after - first))
    end
  end
  for _, wall in ipairs(town.walls) do
    local first, after = 4 * wall.first + 1, 4 * (wall.first + wall.length)
    for _, cell in ipairs(wall.windows) do
      add("hand", wall, 4 * cell, 4 * cell + 4)
    end
    if wall.is_inner then
      add("charge", wall, first, wall.door and wall.door_tile - 2 or after)
      add("charge", wall, wall.door and wall.door_tile + 6 or after, after)
    end
  end
end

return houses
