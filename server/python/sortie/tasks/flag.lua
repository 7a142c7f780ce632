-- The first team to bring the other's flag to its own base wins. A flag whose carrier falls goes home.
local BASES = { [0] = { 2.5, 6.5 }, { 27.5, 6.5 } }
local REACH = 1.5

local flags, carriers = {}, {}
for team = 0, 1 do
  flags[team] = sortie.create { type = "flag", team = team, at = BASES[team] }
end

local function follow_raid(team)
  local flag, carrier = flags[1 - team], carriers[team]
  if not carrier then
    local raider = sortie.soldiers { team = team, near = BASES[1 - team], within = REACH }[1]
    if raider then
      carriers[team] = raider.id
      sortie.change(flag, { carrier = raider.id })
    end
    return
  end
  for _, soldier in ipairs(sortie.soldiers { team = team, near = BASES[team], within = REACH }) do
    if soldier.id == carrier then
      sortie.win(team)
    end
  end
end

sortie.every(0.25, function()
  follow_raid(0)
  follow_raid(1)
end)

sortie.on("killed", function(event)
  if event.id == carriers[event.team] then
    carriers[event.team] = nil
    sortie.change(flags[1 - event.team], { at = BASES[1 - event.team] })
  end
end)
