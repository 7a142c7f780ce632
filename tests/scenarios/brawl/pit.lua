-- Coins are made as pickups, rats drop tails, and wages are deals. Each is counted in the state as
-- it is made, so whatever the player, the floor and the living rats do not have has been lost.
local state = sortie.state
state.made = state.made or { coin = 0, tail = 0, wage = 0 }
local began, made = sortie.time(), state.made
local giant = sortie.squad(sortie.squad_of("giant"))
local wrongs = state.giant and giant.soldiers[1].hp > state.giant and 1 or 0
local player

local function count_wrongs()
  local found = { coin = 0, tail = sortie.count { unit = "rat" }, wage = 0 }
  for _, pickup in ipairs(sortie.objects("pickup")) do
    local item = string.split(pickup.properties.loot, ":")[1]
    found[item] = found[item] + (pickup.state == "ready" and 1 or 0)
  end
  for item, count in pairs(made) do
    wrongs = wrongs + math.abs(count - found[item] - sortie.items(player, item))
  end
end

sortie.on("entered", function(event)
  player = event.squad
  count_wrongs()
end)
sortie.on("left", function() player = nil end)

local function make(item)
  made[item] = made[item] + 1
end

local DEEDS = {
  function()
    sortie.create { type = "pickup", at = { 14.5, 8.5 }, loot = "coin:1" }
    make("coin")
  end,
  function() -- some for the player, and some for the turret
    if sortie.count { unit = "rat" } < 4 then
      sortie.spawn { at = math.random(2) == 1 and { 5.5, 2.5 } or { 19.5, 1.5 }, units = "rat" }
      make("tail")
    else -- or it would fire only at the giant
      sortie.order(player, { order = "attack", at = { 5.5, 2.5 } })
    end
  end,
  function()
    if sortie.give(player, "wage:1") then
      make("wage")
    end
  end,
  function()
    for i, pickup in ipairs(sortie.objects("pickup")) do
      if i <= 2 then
        sortie.change(pickup.id, { at = sortie.squad(player).at })
      end
    end
  end,
}

sortie.every(0, function()
  state.giant = sortie.soldier(giant.soldiers[1].id).hp
  if player and math.random(2) == 1 then
    DEEDS[math.random(#DEEDS)]()
  end
  if player then
    local ticks = function(seconds) return math.floor(seconds * 30 + 0.5) end
    sortie.scores { { "wrongs", wrongs }, { "began", ticks(began) }, { "now", ticks(sortie.time()) } }
  end
end)
