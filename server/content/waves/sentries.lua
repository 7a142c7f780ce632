-- Machine guns that players post at the gates. One that falls is back for the next wave.
local game = require "game"
local sentries = {}

local PRICE = 100
local OFFERS = { "At the north gate", "At the east gate", "At the south gate", "At the west gate" }

local posted = {} -- squads, by the side's number

-- A flag is set only once, so two players cannot both pay for one gate.
local function flag_of(side)
  return "sentry_" .. game.SIDES[side]
end

sentries.FLAGS = "sentry_*"

function sentries.has_room()
  for side in ipairs(game.SIDES) do
    if not sortie.flag(flag_of(side)) then
      return true
    end
  end
  return false
end

local function post(side)
  posted[side] = sortie.spawn { at = game.SIDES[side] .. " gate", team = 0, units = "sentry",
    facing = game.SIDES[side] }
  sortie.order(posted[side], { order = "hold" })
end

function sentries.dismiss()
  for _, squad in pairs(posted) do
    if sortie.squad(squad) then
      sortie.remove(squad)
    end
  end
  posted = {}
end

function sentries.post()
  sentries.dismiss()
  for side in ipairs(game.SIDES) do
    if sortie.flag(flag_of(side)) then
      post(side)
    end
  end
end

function sentries.offer(squad, back)
  local answers = {}
  for side, text in ipairs(OFFERS) do
    if not sortie.flag(flag_of(side)) then
      table.insert(answers, { text = text, deal = { takes = { gold = PRICE }, once = flag_of(side) },
        run = function()
        post(side)
        back()
      end })
    end
  end
  table.insert(answers, { text = "Back", run = back })
  sortie.menu(squad, { speaker = "Quartermaster",
    text = "A sentry has a machine gun, and is back for every wave.",
    answers = answers })
end

return sentries
