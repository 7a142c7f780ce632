-- Ground, fences, scenery, lamps and cover.
local fittings = {}

-- By style: the cells for each try; the percentage that are low cover, which the window draws to suit
-- the room; the longest and the widest of that; and the prop that the rest are.
local FURNISHINGS = {
  lobby = { 10, 0, 1, 1, "plant" }, living = { 5, 40, 2, 1, "table" }, kitchen = { 4, 60, 2, 1, "table" },
  bedroom = { 5, 60, 2, 1, "plant" }, bath = { 8, 40, 1, 1, "plant" }, office = { 4, 60, 2, 1, "plant" },
  store = { 4, 80, 3, 2, "barrel" }, shop = { 5, 70, 2, 1, "table" }, barn = { 7, 85, 2, 1, "barrel" },
  marble = { 16, 60, 2, 1, "plant" }, vault = { 5, 100, 1, 1 }, plate = { 5, 75, 2, 1, "barrel" },
  barracks = { 3, 100, 2, 1 }, deck = { 12, 60, 2, 2, "barrel" }, quay = { 40, 55, 2, 2, "barrel" },
  yard = { 40, 60, 2, 2, "barrel" }, garden = { 22, 0, 1, 1, "tree" }, wood = { 4, 0, 1, 1, "tree" },
  square = { 45, 60, 2, 1, "tree" }, gravel = { 50, 50, 2, 1, "barrel" },
}
local RADII = { plant = 0.3, barrel = 0.3, table = 0.4, tree = 0.5 }
local LAMP_SPACING = 9
local BLACKOUT_PERCENT = 75

function fittings.lay_ground(town)
  for i, ground in ipairs(town.plan.grounds) do
    town.claim(ground)
    if ground.style ~= "water" then
      town.add_over({ type = "room", name = ground.style .. " ground " .. i,
        style = ground.style == "wood" and "garden" or ground.style }, town.tiles(ground))
    end
  end
end

local function put_up_fence(town, fence)
  for i = 2, #fence do
    local a, b = fence[i - 1], fence[i]
    local box = { x = math.min(a[1], b[1]), y = math.min(a[2], b[2]), w = math.abs(a[1] - b[1]),
      h = math.abs(a[2] - b[2]) }
    town.paint(fence.tile, 4 * box.x, 4 * box.y, 4 * box.w + 1, 4 * box.h + 1)
    town.mark(town.grown(box, 2), town.KEPT)
  end
end

local function paint_disc(town, tile, x, y, side)
  for row = 0, side - 1 do
    local down = row + 0.5 - side / 2
    local margin = math.floor(side / 2 - math.sqrt(side * side / 4 - down * down) + 0.5)
    town.paint(tile, x + margin, y + row, side - 2 * margin, 1)
  end
end

local ROUND = { silo = true, fountain = true, dish = true, pillar = true }

local function keep_way_round(town, wing)
  for y = wing.y - 1, wing.y + wing.h + 1 do
    for x = wing.x - 1, wing.x + wing.w + 1 do
      if town.owner(x, y) and not town.owner(x, y).house then
        town.mark(town.cell { x, y }, town.KEPT)
      end
    end
  end
end

function fittings.put_up(town)
  for _, house in ipairs(town.plan.houses) do
    for _, wing in ipairs(house) do
      keep_way_round(town, wing)
    end
  end
  for _, fence in ipairs(town.plan.fences) do
    put_up_fence(town, fence)
  end
  for _, sight in ipairs(town.plan.sights) do
    town.add_over({ type = "scenery", style = sight.style }, town.tiles(sight))
    town.mark(sight, sight.tile and town.FILLED or town.KEPT)
    if sight.tile and ROUND[sight.style] then
      paint_disc(town, sight.tile, town.tiles(sight))
    elseif sight.tile then
      town.paint(sight.tile, town.tiles(sight))
    end
  end
end

-- The main house's fuse box switches those that are named `mains`.
function fittings.light(town)
  local function lamp(name, at, light)
    if not (town.terms.blackout and town.chance(BLACKOUT_PERCENT)) then
      town.add { type = "lamp", name = name, at = at, light = light }
    end
  end
  if town.terms.night then
    town.add { type = "dark", at = { 0.5, 0.5 } }
    for _, at in ipairs(town.plan.lamps) do
      lamp("street lamp", town.footing(at), 6)
    end
  end
  for _, room in ipairs(town.rooms) do
    local length = math.max(room.w, room.h)
    local count = (town.terms.night or room.house.dark) and (length + LAMP_SPACING - 1) // LAMP_SPACING or 0
    if room.house.dark and not town.terms.night then
      town.add_over({ type = "dark" }, town.tiles(room))
    end
    for i = 1, room.house.main and count or town.chance(60) and count or 0 do
      local along = length * (2 * i - 1) // (2 * count)
      local at = room.w > room.h and { room.x + along, room.y + room.h // 2 }
        or { room.x + room.w // 2, room.y + along }
      lamp(room.house.main and "mains" or "lamp", town.footing(at, room), 5)
    end
  end
end

-- No two pieces touch, so none closes a way.
local function try_piece(town, area, furnishing)
  local _, percent, longest, widest, prop = table.unpack(furnishing, 1, 5)
  local is_cover = town.chance(percent)
  local length, width = is_cover and town.roll(1, longest) or 1, is_cover and town.roll(1, widest) or 1
  width = length > 2 and 2 or width -- or it would be drawn as a fence
  local piece = town.chance(50) and { w = length, h = width } or { w = width, h = length }
  piece.x = town.roll(area.x, area.x + area.w - piece.w)
  piece.y = town.roll(area.y, area.y + area.h - piece.h)
  if town.owner(piece.x, piece.y) ~= area or piece.w + 1 >= area.w or piece.h + 1 >= area.h
    or town.use_of(piece) > 0 or town.use_of(town.grown(piece, 1), area.house and area) == town.FILLED then
    return
  end
  town.mark(piece, town.FILLED)
  if is_cover then
    local x, y, across, down = town.tiles(piece)
    local left = area.house and piece.x == area.x and 1 or 0
    local top = area.house and piece.y == area.y and 1 or 0
    town.paint("low", x + left, y + top, across - left, down - top)
  else
    town.add { type = "prop", style = prop, radius = RADII[prop], at = town.place_in(area, piece) }
  end
end

function fittings.furnish(town)
  for _, areas in ipairs { town.rooms, town.plan.grounds } do
    for _, area in ipairs(areas) do
      local furnishing = FURNISHINGS[area.style]
      for _ = 1, furnishing and area.w * area.h // furnishing[1] or 0 do
        try_piece(town, area, furnishing)
      end
    end
  end
end

return fittings
