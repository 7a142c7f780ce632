-- A heist. The camera, the weak wall and the safe are data, in world.json. This is the plot.
--- gives: frag, gold
local SWEEP = { 100, 115, 130, 145, 160, 145, 130, 115 } -- degrees clockwise from east
local STAGES = {
  wall = { text = "Blow the weak wall with a grenade", at = { 21.5, 4.5 } },
  safe = { text = "Crack the safe", at = { 27.5, 3.5 } },
  van = { text = "Carry the gold to the van", at = "van" },
  done = { text = "You got away" },
}

local state = sortie.state

local function begin(stage)
  state.stage = stage
  sortie.objective(STAGES[stage])
end
begin(state.stage or "wall")

-- Once the camera has been shot or cut off, this does nothing.
sortie.every(1, function()
  sortie.change("camera", { facing = SWEEP[math.floor(sortie.time()) % #SWEEP + 1] })
end)

sortie.on("spotted", function(event)
  sortie.announce("The camera has seen you", { squad = event.squad })
end)

sortie.when(function() return sortie.squad_of("guards") end, function()
  sortie.alert(sortie.squad_of("guards"), { 17.5, 5.5 })
end)

sortie.on("used", function(event) sortie.noise(event.at) end)

sortie.on("destroyed", function(event)
  if event.name == "weak wall" then
    begin("safe")
  end
end)

sortie.on("interacted", function(event)
  if event.name == "fuses" then
    sortie.change("camera", { sight = "" })
    sortie.announce("The camera is blind")
  elseif event.name == "safe" and state.stage == "safe" then
    sortie.change("safe", { use_time = "" })
    sortie.create { type = "gold", name = "gold", at = "safe" }
    begin("van")
  end
end)

-- The state is saved in one piece with the deal, so the gold is never both paid and in the vault.
local function get_away()
  local is_clean = not sortie.flag("alarm")
  if sortie.give(sortie.players(), { gold = is_clean and 200 or 100 }) then
    sortie.destroy("gold")
    begin("done")
    sortie.win(0, is_clean and "A clean job" or "A noisy job")
  end
end

local function watch_gold()
  local gold = sortie.object("gold")
  local thief = sortie.soldiers { players = true, near = gold.id, within = 2 }[1]
  if thief and not gold.carrier then
    sortie.change(gold.id, { carrier = thief.id })
  elseif gold.carrier and sortie.count { squad = thief.squad, near = "van", within = 2 } > 0 then
    get_away()
  end
end

sortie.every(0.2, function()
  if state.stage == "van" then
    watch_gold()
  end
end)

-- A thief who has missed the wall finds another grenade in the van.
sortie.on_enter({ players = true, near = "van", within = 2 }, function(squad)
  if state.stage == "wall" and sortie.items(squad, "frag") == 0 then
    sortie.give(squad, "frag:1")
  end
end)

sortie.on("entered", function(event)
  if not event.returned then
    sortie.announce("There are grenades in the van", { squad = event.squad })
  end
end)
