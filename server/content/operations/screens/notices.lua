-- Each kind of enemy, and how to answer it.
local ui = sortie.ui

local NOTICES = {
  { "raider", "Thugs and raiders",
    "Thugs have pistols and raiders rifles. Fight them from behind a crate or a corner." },
  { "doorman", "Doormen", "A doorman's shotgun covers the door. Never walk in: breach with a flash." },
  { "cutthroat", "Cutthroats", "They are fast, and have only knives. Hold still, and let them come to you." },
  { "sniper", "Snipers and nests",
    "Both outrange you, but see only what is ahead. Use smoke, or come from the side." },
  { "ironclad", "Ironclads", "Light fire does them little harm. Use a frag, a long rifle or a blade." },
  { "bomber", "Bombers and sawbones",
    "Bombers throw, so do not linger. A sawbones heals the rest, so do not let up." },
  { "warlord", "The warlord",
    "He is always behind a locked door. Heal first, then flash him, and flash him again." },
}

local function show_notice(notice)
  local unit = sortie.unit(notice[1])
  local range = sortie.gear(unit.weapon).range
  return ui.card {
    ui.portrait { notice[2], picture = notice[1], width = 2.2, colour = "red" },
    ui.column { notice[2], ui.text { notice[3], small = true } },
    ui.bar { "Health {1}", unit.hp, value = unit.hp, most = 650, width = 5, colour = "green" },
    ui.bar { "Range {1}", range, value = range, most = 14, width = 5 },
  }
end

return function(_, height)
  return function() return ui.list { height = height, ui.each(NOTICES, show_notice) } end
end
