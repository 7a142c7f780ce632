-- A mission. missions.play runs its goal; this keeps account of who is on it, for the war.
--- sets: squads*
local mission = require "missions.play"
local war = require "war"

local RECORD_SECONDS = 10
local LEAVING_SECONDS = 6
local FRIEND_RADIUS = 8 -- within which the fallen are taken along
local FAR = 15

local state = sortie.state
state.parties = state.parties or {} -- by player, since a squad's number may be another's after a restart
state.squads = state.squads or 0

local function party_of(number, squad)
  local name = (squad or sortie.squad(number)).name
  local key = name and name ~= "" and name or number
  return state.parties[key], key
end

local function fate_of(soldier, is_home)
  local outcome = mission.state.outcome
  if soldier.hp > 0 or soldier.dead then
    return soldier.dead and "dead" or "standing"
  elseif not is_home then
    return "down"
  end
  local is_in_reach = outcome or mission.is_at_exit(soldier.at)
  local has_help = outcome and outcome.holds_ground or soldier.carrier
    or is_in_reach and mission.players_near(soldier.at, FRIEND_RADIUS) > 0
  return has_help and "carried" or "left"
end

local function record(squad, is_home)
  local party = party_of(squad)
  if not party or party.is_home then
    return
  end
  local report = { seconds = party.seconds, is_home = is_home, soldiers = {} }
  for place, soldier in ipairs(sortie.squad(squad).soldiers) do
    report.soldiers[place] = { kills = party.kills[place] or 0, falls = party.falls[place] or 0,
      hp = soldier.hp, max_hp = soldier.max_hp, fate = fate_of(soldier, is_home) }
  end
  party.is_home = is_home
  war.record(squad, report)
end

local function send_home(squad)
  record(squad, true)
  sortie.travel(squad, "base")
end

local function go_home_soon()
  sortie.after(LEAVING_SECONDS, function()
    sortie.every(0.2, function()
      for _, squad in ipairs(sortie.players()) do
        send_home(squad)
      end
    end)
  end)
end

local function settle(outcome)
  local function retry()
    sortie.after(1, function() settle(outcome) end)
  end
  local function announce(is_saved)
    if not is_saved then
      return retry()
    elseif outcome.won then
      sortie.win(0, outcome.reason)
    else
      sortie.lose(outcome.reason)
    end
    go_home_soon()
  end
  if not war.is_on(mission.facts.run) then
    announce(true)
  elseif not war.finish(outcome, announce) then
    retry()
  end
end

mission.begin(function(outcome)
  for _, squad in ipairs(sortie.players()) do
    record(squad, true)
  end
  outcome.squads = state.squads
  outcome.freed = outcome.won and mission.facts.goal == "recover" and mission.facts.captive or nil
  settle(outcome)
end)

-- The last squad that was seen well away from any way in, if it still is.
local function find_friend()
  local friend = state.scout and sortie.squad(state.scout)
  return friend and friend.standing > 0 and not mission.is_at_exit(friend.at) and friend
end

local function offer_a_lift(squad)
  local function join()
    local friend = find_friend()
    if friend and not party_of(squad).has_set_out then
      sortie.place(squad, friend.at)
    end
  end
  sortie.menu(squad, {
    text = "Your friends have gone ahead.",
    answers = { { text = "Start beside them", run = join }, { text = "Start from here" } },
  })
end

local function receive(squad)
  local party, key = party_of(squad)
  local is_open = war.is_on(mission.facts.run) and not mission.state.outcome and not (party and party.is_home)
  local entry = is_open and war.arrive(squad, not party)
  if not entry then
    return send_home(squad)
  elseif party then
    return
  end
  state.parties[key] = { seconds = 0, kills = {}, falls = {}, is_home = false }
  sortie.place(squad, sortie.object("entry" .. entry) and "entry" .. entry or "entry1")
  sortie.announce(mission.goal.about, { squad = squad })
  while state.squads < mission.squad_count() do -- more squads at once meet more hostiles
    state.squads = state.squads + 1
    sortie.set("squads" .. state.squads)
  end
  if find_friend() then
    offer_a_lift(squad)
  end
end

local function withdraw(squad)
  if mission.state.outcome or not mission.is_at_exit(sortie.squad(squad).at) then
    return
  elseif sortie.count { players = true } == sortie.squad(squad).standing then
    record(squad, true)
    mission.fail "You have withdrawn."
  else
    send_home(squad)
  end
end

-- One who comes back to a way out, with the work not done, may be giving up.
local function watch_squad(number, squad, party)
  party.seconds = party.seconds + 1
  local is_back = squad.standing > 0 and mission.is_at_exit(squad.at)
  if is_back and party.is_away and not mission.is_leaving then
    sortie.menu(number, { text = "You can withdraw from here. If nobody stays, the mission is lost.",
      answers = { { text = "Stay" }, { text = "Withdraw", run = withdraw } } })
  end
  party.is_away = not is_back
    and (party.is_away or mission.distance(mission.nearest_exit(squad.at), squad.at) > FAR)
  party.has_set_out = party.has_set_out or party.is_away
  state.scout = party.is_away and squad.standing > 0 and number or state.scout
  local living = 0
  for _, soldier in ipairs(squad.soldiers) do
    living = living + (soldier.dead and 0 or 1)
  end
  if living == 0 then
    send_home(number)
  elseif party.is_stale or party.seconds % RECORD_SECONDS == 0 then
    party.is_stale = nil
    record(number, false)
  end
end

sortie.every(1, function()
  if mission.state.outcome then
    return
  end
  local is_on, players = war.is_on(mission.facts.run), sortie.players()
  if is_on and players[1] and sortie.count { players = true } == 0 then
    return mission.fail "Everyone is down."
  end
  for _, number in ipairs(players) do
    local squad = sortie.squad(number)
    if not is_on then
      send_home(number)
    elseif party_of(number, squad) then
      watch_squad(number, squad, party_of(number, squad))
    end
  end
end)

sortie.on("entered", function(event)
  if sortie.squad(event.squad) then
    receive(event.squad)
  end
end)

-- Adds one to that soldier's count, if it is a player's.
local function tally(counts, number, id)
  local squad = number and sortie.squad(number)
  local party = squad and squad.player and party_of(number, squad)
  for place, soldier in ipairs(party and squad.soldiers or {}) do
    if soldier.id == id then
      party[counts][place], party.is_stale = (party[counts][place] or 0) + 1, true
    end
  end
end

sortie.on("killed", function(event)
  tally("falls", event.squad, event.id)
  if mission.is_enemy(event) then
    tally("kills", event.by_squad, event.by)
  end
end)
