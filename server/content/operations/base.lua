-- The base: new squads are formed here, missions are chosen, and all who were on one are paid.
--- sets: on
--- gives: gold, medkit, flash, frag, smoke
local ledger = require "ledger"
local officer = require "officer"
local roster = require "roster"
local stores = require "stores"
local ui = sortie.ui

local FIRST_GOLD = 60

local NOTICES = {
  { "Thugs and raiders",
    "Thugs have pistols and raiders rifles. Fight them from behind a crate or a corner." },
  { "Doormen", "A doorman's shotgun covers the door. Never walk in: breach with a flash." },
  { "Cutthroats", "They are fast, and have only knives. Hold still, and let them come to you." },
  { "Snipers and nests",
    "Both outrange you, but see only what is ahead. Use smoke, or come from the side." },
  { "Ironclads", "Light fire does them little harm. Use a frag, a long rifle or a blade." },
  { "Bombers and sawbones",
    "Bombers throw, so do not linger. A sawbones heals the rest, so do not let up." },
  { "The warlord", "He is always behind a locked door. Heal first, then flash him, and flash him again." },
}

local function show_notices(squad)
  local answers = {}
  for i, notice in ipairs(NOTICES) do
    answers[i] = {
      text = notice[1],
      run = function()
        sortie.menu(squad, { text = notice[2], answers = { { text = "Back", run = show_notices } } })
      end,
    }
  end
  table.insert(answers, { text = "Leave" })
  sortie.menu(squad, { text = "Know your enemy.", answers = answers })
end

local function show_debrief(squad, debrief)
  local lost = debrief.lost
  roster.muster(squad)
  stores.issue_kit(squad)
  sortie.panel(squad, {
    title = "Debrief", colour = lost and "red" or "green", stays = true,
    ui.text(lost and {
      "Mission {1} failed. Enemies down: {2}. It cost you a soldier, and {3} gold.",
      debrief.seed, debrief.kills, debrief.forfeit,
    } or {
      "Mission {1} accomplished. Enemies down: {2}. Pay: {3} gold.",
      debrief.seed, debrief.kills, debrief.pay,
    }),
    ui.list(ui.each(debrief.soldiers, function(soldier)
      local words = soldier == lost and "{1} {2}: {3} down. Did not come back"
        or soldier.is_promoted and "{1} {2}: {3} down. Promoted!" or "{1} {2}: {3} down"
      return ui.card { colour = soldier == lost and "red" or soldier.is_promoted and "yellow" or nil,
        ui.portrait { soldier.name, picture = soldier.role, width = 2.2 },
        ui.text { words, { roster.title(soldier) }, { soldier.name }, soldier.kills } }
    end)),
    ui.button { "Dismissed", closes = true },
  })
end

local function welcome(squad)
  if sortie.saved("soldier1", squad) == 0 then
    sortie.deal { to = squad, gives = { gold = FIRST_GOLD }, saves = roster.values(roster.load(squad)) }
    stores.issue_kit(squad)
    sortie.announce(ledger.is_on() and "Your friends are on a mission. Take the transport to join them."
      or "Missions are in the middle room, kit is on the left, and weapons and recruits on the right.",
      { squad = squad })
  end
  sortie.revive(squad)
  roster.muster(squad)
end

local function keep_order()
  for _, squad in ipairs(sortie.players()) do
    ledger.settle(squad, function(debrief) show_debrief(squad, debrief) end)
  end
  sortie.objective(ledger.is_on() and { text = "Board the transport", at = "transport" }
    or { text = "Choose a mission with the officer", at = "Officer" })
  sortie.scores { { "Missions won", sortie.saved("won") }, { "Missions lost", sortie.saved("lost") } }
end

local COUNTERS = {
  ["Officer"] = officer.talk,
  ["Quartermaster"] = stores.sell_kit,
  ["Drill sergeant"] = stores.drill,
  ["Notices"] = show_notices,
}

sortie.on("interacted", function(event)
  local squad = sortie.squad(event.squad)
  if COUNTERS[event.name] and squad and not squad.guest then
    COUNTERS[event.name](event.squad)
  end
end)

sortie.on("entered", function(event)
  if sortie.squad(event.squad) then
    welcome(event.squad)
  end
end)

sortie.every(0.5, keep_order)
keep_order()
