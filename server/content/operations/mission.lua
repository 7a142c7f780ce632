-- A mission. The generated map has the objectives and the hostiles; this decides who is on it, and
-- when it is won or lost.
--- sets: squads*
local escort = require "escort"
local ledger = require "ledger"
local roster = require "roster"

local MOST_SQUADS = 6 -- as in the recipe
local BRIEFING_SECONDS = 20 -- after which the scores would only hide the fight
local RESCUE_SECONDS = 30 -- for which a wiped squad waits for friends
local LEAVING_SECONDS = 6
local HINT_SECONDS = 9
local FAR = 15

local HINTS = {
  "Follow the marker. Ctrl and right-click advances, stopping to fight.",
  "Do not just walk in at a door. Press B twice and click one, to breach with a flash.",
  "Y throws a grenade and Q heals. Stand by the fallen to raise them.",
}

local run = sortie.saved("run")
local start = sortie.object("exit").at
local is_over = false
local down_since, has_set_out = {}, {} -- by squad

local function is_current()
  return ledger.is_on() and sortie.saved("run") == run
end

local function is_far(a, b)
  return (a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 > FAR * FAR
end

local function go_home(squad)
  sortie.travel(squad, "base")
end

local function go_home_soon()
  is_over = true
  sortie.after(LEAVING_SECONDS, function()
    sortie.every(0.2, function()
      for _, squad in ipairs(sortie.players()) do
        go_home(squad)
      end
    end)
  end)
end

local function finish(has_won)
  is_over = ledger.finish(has_won, function(is_saved)
    is_over = is_saved
    if not is_saved then
      return
    elseif has_won then
      sortie.win(0, "Mission accomplished.")
    else
      sortie.lose("Mission failed.")
    end
    go_home_soon()
  end)
end

-- More squads meet more hostiles, and each is paid more.
local function scale()
  if sortie.saved("squads") == MOST_SQUADS then
    return
  end
  local squads = 0
  for _, squad in ipairs(sortie.players()) do
    squads = squads + (sortie.saved("run", squad) == run and 1 or 0)
  end
  for count = sortie.saved("squads") + 1, math.min(squads, MOST_SQUADS) do
    sortie.deal { sets = "squads" .. count, world_saves = { squads = count } }
  end
end

local function find_friend(squad)
  if sortie.count { players = true } == sortie.count { players = true, near = start, within = FAR } then
    return nil -- with no need to look at each of a crowd
  end
  for _, other in ipairs(sortie.players()) do
    local friend = sortie.squad(other)
    if other ~= squad and friend.standing > 0 and is_far(friend.at, start) then
      return friend
    end
  end
end

local function offer_a_lift(squad)
  local function join()
    local friend = find_friend(squad)
    if friend then
      sortie.place(squad, friend.at)
    end
  end
  sortie.menu(squad, {
    text = "Your friends have gone ahead.",
    answers = { { text = "Start beside them", run = join }, { text = "Start from here" } },
  })
end

local function give_hints(squad)
  for i, hint in ipairs(HINTS) do
    sortie.after((i - 1) * HINT_SECONDS, function()
      if sortie.squad(squad) then
        sortie.announce(hint, { squad = squad })
      end
    end)
  end
end

-- One who rejoins needs the soldiers' names again, but keeps their wounds.
local function name_soldiers(squad)
  local before = sortie.squad(squad).soldiers
  roster.muster(squad)
  for i, soldier in ipairs(sortie.squad(squad).soldiers) do
    if before[i] and before[i].hp < before[i].max_hp then
      sortie.hurt(soldier.id, before[i].max_hp - before[i].hp)
    end
  end
end

local function receive(squad)
  local own = sortie.saved("run", squad)
  if not is_current() or (own ~= 0 and own ~= run) then
    return go_home(squad) -- it was saved on a mission that has ended since
  end
  down_since[squad], has_set_out[squad] = nil, nil
  name_soldiers(squad)
  if own == 0 then
    sortie.save("run", run, squad)
    sortie.place(squad, start)
    scale()
  end
  if own == 0 and sortie.saved("missions", squad) < 2 then
    give_hints(squad)
  end
  if not is_far(sortie.squad(squad).at, start) and find_friend(squad) then
    offer_a_lift(squad)
  end
end

local function watch_squad(number, squad)
  if squad.standing > 0 then
    down_since[number] = nil
  elseif not down_since[number] then
    down_since[number] = sortie.time()
    if sortie.count { players = true } > 0 then
      sortie.announce { "{1} is down. Reach them in {2} seconds, or they go back to base.", squad.name,
        RESCUE_SECONDS }
    end
  elseif sortie.time() > down_since[number] + RESCUE_SECONDS then
    go_home(number)
  end
  has_set_out[number] = has_set_out[number] or is_far(squad.at, start)
end

local function watch()
  if is_over then
    return
  elseif not is_current() then
    sortie.announce("The mission is over.")
    return go_home_soon()
  end
  local players, standing = 0, 0
  for _, number in ipairs(sortie.players()) do
    local squad = sortie.squad(number)
    watch_squad(number, squad)
    if not squad.guest then
      players, standing = players + 1, standing + squad.standing
    end
  end
  scale()
  sortie.scores(sortie.time() > BRIEFING_SECONDS and {} or {
    { "Seed", sortie.saved("mission.seed") },
    { "Difficulty", ledger.difficulty().title },
    { "Pay", ledger.pay() },
  })
  local hostage = escort.step()
  local has_won = sortie.flag("done") and hostage == "safe"
  if has_won or hostage == "lost" or (players > 0 and standing == 0) then
    finish(has_won)
  end
end

sortie.on("entered", function(event)
  if sortie.squad(event.squad) then
    receive(event.squad)
  end
end)

sortie.on("killed", function(event)
  local killer = event.by_squad and sortie.squad(event.by_squad)
  if killer and killer.player and event.team ~= killer.team and not is_over then
    for place, soldier in ipairs(killer.soldiers) do
      if soldier.id == event.by then
        sortie.add("kills" .. place, 1, event.by_squad)
      end
    end
  end
end)

-- A squad that comes back early can go for more kit.
sortie.on_enter("exit", function(squad)
  sortie.after(1, function()
    if has_set_out[squad] and not is_over and not sortie.flag("done") and sortie.squad(squad) then
      has_set_out[squad] = false
      sortie.menu(squad, {
        text = "The transport can take you back to base. The mission goes on meanwhile.",
        answers = { { text = "Stay" }, { text = "Go back", run = go_home } },
      })
    end
  end)
end)

sortie.every(0.5, watch)
