-- What is saved of the game in hand. It changes only between waves: the wave that is being fought is
-- in the map's state.
local game = {}

game.SIDES = { "north", "east", "south", "west" }

game.MAPS = {
  { name = "fort", title = "The fort" },
  { name = "mill", title = "The mill" },
  { name = "station", title = "The station" },
}

-- `strength` is the enemy's numbers, in hundredths; `worth` multiplies the score.
game.LEVELS = {
  { title = "Easy", strength = 70, worth = 1 },
  { title = "Normal", strength = 100, worth = 2 },
  { title = "Hard", strength = 140, worth = 4 },
}

function game.number()
  return sortie.saved("games") + 1
end

-- The one that is being fought, or is next.
function game.wave()
  return sortie.saved("beaten") + 1
end

-- Or else it is still to be chosen in the lobby.
function game.is_on()
  return sortie.saved("on") > 0 or game.wave() > 1
end

function game.map()
  return game.MAPS[sortie.saved("map")] or game.MAPS[1]
end

function game.level()
  return game.LEVELS[sortie.saved("level")] or game.LEVELS[2]
end

function game.score()
  return sortie.saved("score")
end

-- How whole it is, in hundredths.
function game.radio()
  return 100 - math.max(0, sortie.saved("damage")) -- two players may have paid for one repair
end

-- The number of the side that the wave comes from first.
function game.side()
  return sortie.saved("side") + 1
end

local function any_side()
  return math.random(#game.SIDES) - 1
end

function game.values_after_wave(score, radio)
  return { beaten = game.wave(), score = score, damage = 100 - radio, side = any_side() }
end

function game.fresh_values()
  return { games = game.number(), on = 0, beaten = 0, score = 0, damage = 0, side = any_side() }
end

local function ballot(title, choices, usual)
  local list = { title = title }
  for number, choice in ipairs(choices) do
    list[number], list.usual = choice.title, choice == usual and number or list.usual
  end
  return list
end

local function number_of(choices, title)
  for number, choice in ipairs(choices) do
    if choice.title == title then
      return number
    end
  end
end

function game.open_lobby(afterwards)
  sortie.lobby { title = "Waves", seconds = 20,
    text = "Keep the radio whole for ten waves. The harder they are, the more points they are worth.",
    votes = { field = ballot("Map", game.MAPS, game.map()),
      level = ballot("Enemy", game.LEVELS, game.level()) },
    start = function(chosen)
      sortie.deal { world_saves = { on = 1, map = number_of(game.MAPS, chosen.field),
        level = number_of(game.LEVELS, chosen.level) } }
      afterwards()
    end }
end

return game
