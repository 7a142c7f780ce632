-- What is saved of the game in hand. It changes only between waves, so a game that is broken off
-- goes on from the last break.
local game = {}

game.SIDES = { "north", "east", "south", "west" }

-- `strength` is the enemy's numbers, in hundredths; `worth` multiplies the score.
game.LEVELS = {
  { title = "easy", offer = "Play on easy, for half the points", strength = 70, worth = 1 },
  { title = "normal", offer = "Play on normal", strength = 100, worth = 2 },
  { title = "hard", offer = "Play on hard, for twice the points", strength = 140, worth = 4 },
}

function game.number()
  return sortie.saved("games") + 1
end

-- The one that is being fought, or is next.
function game.wave()
  return sortie.saved("beaten") + 1
end

function game.level()
  return game.LEVELS[sortie.saved("level")] or game.LEVELS[2]
end

function game.score()
  return sortie.saved("score")
end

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
  return { games = game.number(), beaten = 0, score = 0, damage = 0, side = any_side() }
end

return game
