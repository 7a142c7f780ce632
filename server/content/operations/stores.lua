-- What pay buys: kit from the quartermaster, and weapons and recruits from the drill sergeant.
local roster = require "roster"
local ui = sortie.ui
local stores = {}

local RECRUIT_PRICE = 150

-- Between missions, each player is brought up to `issued` for nothing.
local KIT = {
  { item = "medkit", price = 25, issued = 4, about = "Medkit: heals the whole squad" },
  { item = "flash", price = 10, issued = 8, about = "Flash: stuns a room" },
  { item = "frag", price = 20, issued = 2, about = "Frag: breaks armour and doors" },
  { item = "smoke", price = 10, issued = 2, about = "Smoke: blinds snipers and machine guns" },
}

function stores.issue_kit(squad)
  local lacking = {}
  for _, kit in ipairs(KIT) do
    local count = kit.issued - sortie.items(squad, kit.item)
    lacking[kit.item] = count > 0 and count or nil
  end
  if next(lacking) then
    sortie.give(squad, lacking)
  end
end

function stores.sell_kit(squad)
  sortie.panel(squad, function()
    return {
      title = "Quartermaster", width = 40,
      ui.row { ui.portrait "Quartermaster",
        "The basic kit is free after every mission. Anything more, you pay for.",
        ui.figure { "item.gold", value = sortie.items(squad, "gold"), width = 6, colour = "yellow" } },
      ui.each(KIT, function(kit)
        return ui.card { id = kit.item, deal = { takes = { gold = kit.price }, gives = { [kit.item] = 1 } },
          ui.icon(kit.item), kit.about, ui.text { "×{1}", sortie.items(squad, kit.item), width = 3 } }
      end),
    }
  end)
end

local function change_of(text, price, soldiers, spares)
  return {
    text = text,
    deal = { takes = price > 0 and { gold = price } or nil, saves = roster.values(soldiers), adds = spares },
    run = function(squad)
      roster.muster(squad)
      stores.drill(squad)
    end,
  }
end

-- A weapon that is handed in is kept for the player, and costs nothing to take out again.
local function sell_weapons(squad, place)
  local answers, soldiers = {}, roster.load(squad)
  local soldier = soldiers[place]
  local own = soldier.role
  for _, role in ipairs(roster.ROLES) do
    soldier.role = role.unit
    if role.unit ~= own then
      local has_spare = sortie.saved("spare." .. role.unit, squad) > 0
      local spares = { ["spare." .. own] = 1, ["spare." .. role.unit] = has_spare and -1 or nil }
      table.insert(answers, change_of(role.about, has_spare and 0 or role.price, soldiers, spares))
    end
  end
  table.insert(answers, { text = "Back", run = stores.drill })
  sortie.menu(squad, {
    speaker = "Drill sergeant",
    text = { "What shall {1} {2} carry? What you hand in stays yours.",
      { roster.title(soldier) }, { soldier.name } },
    answers = answers,
  })
end

function stores.drill(squad)
  local answers, soldiers = {}, roster.load(squad)
  for place, soldier in ipairs(soldiers) do
    answers[place] = {
      text = { "{1} {2}: {3}", { roster.title(soldier) }, { soldier.name }, { "unit." .. soldier.role } },
      run = function() sell_weapons(squad, place) end,
    }
  end
  if #soldiers < roster.MOST then
    roster.enlist(soldiers, "rifle")
    table.insert(answers, change_of("Hire a recruit", RECRUIT_PRICE, soldiers))
  end
  table.insert(answers, { text = "Leave" })
  sortie.menu(squad, {
    speaker = "Drill sergeant",
    text = "Who needs another weapon? Sergeants and above are tougher, and every rank adds to your pay.",
    answers = answers,
  })
end

return stores
