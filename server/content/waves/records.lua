-- The five best games, kept in the save.
local game = require "game"
local records = {}

local KEPT = 5
local FIELDS = { "score", "waves", "level", "names" }
local MOST_TEXT_BYTES = 64 -- of a saved value

local function load()
  local list = {}
  for place = 1, KEPT do
    if sortie.saved("best" .. place .. ".score") > 0 then
      list[place] = {}
      for _, field in ipairs(FIELDS) do
        list[place][field] = sortie.saved("best" .. place .. "." .. field)
      end
    end
  end
  return list
end

local function names_of_players()
  local names = ""
  for _, squad in ipairs(sortie.players()) do
    local longer = (names == "" and "" or names .. ", ") .. sortie.squad(squad).name
    names = #longer <= MOST_TEXT_BYTES and longer or names
  end
  return names == "" and "-" or names
end

function records.best()
  return sortie.saved("best1.score")
end

-- Adds what is to be saved to `values`, and gives the game's place if it has earned one.
function records.enter(score, waves, values)
  local list, place = load(), 1
  while list[place] and list[place].score >= score do
    place = place + 1
  end
  if score == 0 or place > KEPT then
    return nil
  end
  table.insert(list, place, { score = score, waves = waves, level = game.level().title,
    names = names_of_players() })
  for i = place, math.min(#list, KEPT) do
    for _, field in ipairs(FIELDS) do
      values["best" .. i .. "." .. field] = list[i][field]
    end
  end
  return place
end

function records.show(squad)
  local answers = {}
  for place, record in ipairs(load()) do
    answers[place] = { text = { "{1} points: {2} (waves: {3}, {4})", record.score, record.names, record.waves,
      { record.level } } }
  end
  local text = answers[1] and "Points are for kills, for speed, and for keeping the radio whole."
    or "No game has been finished yet."
  table.insert(answers, { text = "Leave" })
  sortie.menu(squad, { speaker = "Best scores", text = text, answers = answers })
end

return records
