-- A tower defence. What is built is an object, and what it does follows from its properties.
--- gives: turret, barricade, mine
local WAVES = {
  "runner:3", "runner:5", "runner:4, brute:1", "runner:6, brute:2", "runner:8, brute:3",
}
local PAUSE = 15 -- seconds before each
local SUPPLIES = { turret = 2, barricade = 2, mine = 1 }
local BUILDINGS = {
  turret = { solid = true, hp = 200, sight = 7, weapon = "turret_gun" },
  barricade = { cover = true, hp = 400 },
  mine = { hidden = true, sight = 1, weapon = "frag" },
}

-- Attackers and buildings are saved with the map. Timers are not, so the state has the times.
local state = sortie.state
state.wave = state.wave or 0

local function pause()
  state.due = sortie.time() + PAUSE
end

sortie.on("entered", function(event)
  if not event.returned then -- or leaving and coming back would pay
    sortie.give(event.squad, SUPPLIES)
  end
  if state.wave == 0 and not state.due then
    pause()
  end
end)

sortie.on("used", function(event)
  local building = { type = event.item, at = event.at, team = 0 }
  for property, value in pairs(BUILDINGS[event.item]) do
    building[property] = value
  end
  sortie.create(building)
end)

local function finish()
  state.again = sortie.time() + PAUSE
end

sortie.on("destroyed", function(event)
  if event.name == "reactor" then
    sortie.lose("The reactor is lost")
    finish()
  end
end)

local function attack()
  state.wave, state.due = state.wave + 1, nil
  sortie.spawn { at = "gate", units = WAVES[state.wave], goal = "reactor" }
  sortie.announce { "Wave {1} of {2}", state.wave, #WAVES }
end

local function beat_off()
  if state.wave == #WAVES then
    sortie.win(0, "The reactor stands")
    finish()
  else
    sortie.give(sortie.players(), SUPPLIES)
    pause()
  end
end

sortie.every(0.5, function()
  if state.again then
    if sortie.time() > state.again then
      state.wave, state.again = 0, nil
      sortie.restart()
      sortie.give(sortie.players(), SUPPLIES)
      pause()
    end
    return
  elseif state.due and sortie.time() > state.due then
    attack()
  elseif not state.due and state.wave > 0 and sortie.count { team = "hostile" } == 0 then
    beat_off()
  end
  local reactor = sortie.object("reactor")
  sortie.objective { text = "Defend the reactor", at = reactor.at, progress = state.wave, goal = #WAVES }
  sortie.scores { { "Reactor", reactor.hp } }
end)
