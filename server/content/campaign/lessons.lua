-- What every map of the story does: it tells each player of a thing once, when they first need it,
-- and it replaces the dead.
local lessons = {}

local BADLY_HURT = 200 -- health that a squad has lost
local RECRUIT_HP = 40 -- as much as the revived have, so that leaving one behind gains nothing

local function teach(squad, name, text)
  if sortie.squad(squad) and sortie.squad(squad).player and sortie.saved("taught." .. name, squad) == 0
    and sortie.save("taught." .. name, 1, squad) then
    sortie.announce(text, { squad = squad })
  end
end

local function look_over(squad)
  local found, wounds = sortie.squad(squad), 0
  for _, soldier in ipairs(found.soldiers) do
    wounds = wounds + (soldier.hp > 0 and soldier.max_hp - soldier.hp or 0)
  end
  if wounds >= BADLY_HURT and sortie.items(squad, "medkit") > 0 then
    teach(squad, "healing", "The squad is hurt. Press Q, and a medkit heals them all.")
  elseif sortie.flag("story/arrived") and sortie.saved("taught.friends", squad) == 0
    and #sortie.squads { players = true, near = found.at, within = 6 } > 1 then
    teach(squad, "friends",
      "To go in together, each press L before a breach. Then O gives the go. U gives a friend an item.")
  end
end

local function replace_the_dead(squad)
  for _, soldier in ipairs(sortie.squad(squad).soldiers) do
    if soldier.dead then
      local recruit = sortie.enlist(squad, soldier.unit)
      sortie.hurt(recruit, soldier.max_hp - RECRUIT_HP)
      sortie.discharge(soldier.id)
    end
  end
end

function lessons.begin()
  sortie.state.goes_on = true -- so a quit leaves the fight as it was

  sortie.every(1, function()
    for _, squad in ipairs(sortie.players()) do
      look_over(squad)
    end
  end)

  sortie.on("killed", function(event)
    if event.squad then
      teach(event.squad, "bleeding",
        "A fallen soldier bleeds to death in a minute. Click them, to help them up or carry them to cover.")
    end
  end)

  sortie.on("died", function(event)
    teach(event.squad, "dying", "A soldier has died. A recruit will join you when you leave this place.")
  end)

  sortie.on("wiped", function(event)
    if event.player and sortie.squad(event.squad) then
      sortie.announce(
        "That cost a quarter of your gold. Throw a flash before you go in, and press Q to heal.",
        { squad = event.squad })
    end
  end)

  sortie.on("entered", function(event)
    if sortie.squad(event.squad) and not event.returned then
      replace_the_dead(event.squad)
    end
  end)
end

return lessons
