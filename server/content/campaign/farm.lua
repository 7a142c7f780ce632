-- The first minutes. Each step asks for one new thing, and a player who finds another way skips it.
--- gives: flash, charge
--- opens: barn door, weak wall
local lessons = require "lessons"
local supplies = require "supplies"

local state = sortie.state

local function where_is(name)
  local squad = sortie.squad_of(name)
  return squad and sortie.squad(squad).at
end

local function current_step()
  if not sortie.flag("kitchen") and sortie.object("front door").state == "ready" then
    return { at = "front door", lends = "flash",
      text = "Raiders hold the sergeant in this house. Click the door, and breach it with a flashbang." }
  elseif not sortie.flag("kitchen") then
    return { at = where_is("captors"), text = "Clear the house. The stunned cannot shoot back." }
  elseif not sortie.flag("story/briefed") then
    return { at = "Sergeant", text = "Right-click the ground to move, and the sergeant to talk." }
  elseif not sortie.flag("story/kitted") then
    return { at = "medkits", text = "Right-click the chest in the bedroom, and take the medkits." }
  elseif sortie.flag("barn") then
    return {}
  elseif state.is_barn_open then
    return { at = where_is("gunners"),
      text = "Clear the barn. Ctrl and right-click advances, stopping to fight." }
  elseif state.peeked_at and sortie.time() > state.peeked_at + 2 then
    return { at = "weak wall", lends = "charge",
      text = "A machine gun covers the door. With the whole squad, click the weak wall and breach it." }
  elseif sortie.flag("sentry") then
    return { at = "barn door", lends = "charge",
      text = "Someone is in the barn. Click its door, and peek under it." }
  elseif sortie.count { players = true, inside = "threshing floor" } > 0 or state.is_outside then
    state.is_outside = true
    return { at = where_is("sentry"), lends = "charge",
      text = "His back is turned, and a blade is silent. Click your scout, and right-click the sentry." }
  end
  return { at = "back door",
    text = "There is a sentry in the yard. Choose Quiet on the bar below, and go out by the back door." }
end

local function follow_steps()
  if sortie.count { players = true, near = "barn door", within = 0.5 } > 0 then -- as near as one who peeks
    state.peeked_at = state.peeked_at or sortie.time()
  end
  local step = current_step()
  sortie.objective { text = step.text, at = step.at }
  for _, squad in ipairs(step.lends and sortie.players() or {}) do
    supplies.top_up(squad, step.lends, 1)
  end
end

sortie.every(0.5, follow_steps)
sortie.after(0, follow_steps)

sortie.on("blast", function(event)
  local barn = sortie.object("barn")
  if event.item == "charge" and math.abs(event.at[1] - barn.at[1]) < barn.size[1] / 2 + 1 then
    state.is_barn_open = true
    for _, squad in ipairs(sortie.players()) do -- or a beginner would creep through the rest of the story
      sortie.order(squad, { order = "pace", mode = "run" })
    end
  end
end)

lessons.begin()
