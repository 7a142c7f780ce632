-- The five best games on each map, kept in the save.
local game = require "game"
local records = {}
local ui = sortie.ui

local KEPT = 5
local FIELDS = { "score", "waves", "level", "names" }
local MOST_TEXT_BYTES = 64 -- of a saved value

local function key(map, place, field)
  return (map == game.MAPS[1] and "" or map.name .. ".") .. "best" .. place .. "." .. field
end

local function load(map)
  local list = {}
  for place = 1, KEPT do
    if sortie.saved(key(map, place, "score")) > 0 then
      list[place] = {}
      for _, field in ipairs(FIELDS) do
        list[place][field] = sortie.saved(key(map, place, field))
      end
    end
  end
  return list
end

local function join(names)
  local text = ""
  for _, name in ipairs(names) do
    local longer = (text == "" and "" or text .. ", ") .. name
    text = #longer <= MOST_TEXT_BYTES and longer or text
  end
  return text == "" and "-" or text
end

function records.best()
  return sortie.saved(key(game.map(), 1, "score"))
end

-- Adds what is to be saved to `values`, and gives the game's place if it has earned one.
function records.enter(score, waves, names, values)
  local list, place = load(game.map()), 1
  while list[place] and list[place].score >= score do
    place = place + 1
  end
  if score == 0 or place > KEPT then
    return nil
  end
  table.insert(list, place,
    { score = score, waves = waves, level = string.lower(game.level().title), names = join(names) })
  for i = place, math.min(#list, KEPT) do
    for _, field in ipairs(FIELDS) do
      values[key(game.map(), i, field)] = list[i][field]
    end
  end
  return place
end

local function show_record(record, place)
  return ui.card {
    ui.text { place, large = true, width = 2, colour = place == 1 and "yellow" or "grey" },
    ui.column { ui.text { "{1}", record.names }, ui.text { record.level, small = true } },
    ui.figure { "Waves", value = record.waves, width = 5 },
    ui.figure { "Score", value = record.score, width = 7, colour = "yellow" },
  }
end

function records.show()
  return { title = "Best scores",
    ui.text { "Points are for kills, for speed, and for keeping the radio whole.", small = true },
    ui.tabs(ui.each(game.MAPS, function(map)
      local list = load(map)
      return ui.tab { title = map.title,
        ui.list { list[1] and ui.each(list, show_record) or "No game has been finished here yet." } }
    end)),
  }
end

return records
