-- Chests pay whoever opens them. This gives every player grenades of their own, once on each map,
-- and a word of advice after a wipe.
return function(map, goods)
  sortie.on("entered", function(event)
    if sortie.squad(event.squad) and sortie.saved("supplied." .. map, event.squad) == 0 then
      sortie.deal { to = event.squad, gives = goods, saves = { ["supplied." .. map] = 1 } }
    end
  end)

  sortie.on("wiped", function(event)
    if event.player and sortie.squad(event.squad) then
      sortie.announce(
        "That cost a quarter of your gold. Throw a flash before you go in, and press Q to heal.",
        { squad = event.squad })
    end
  end)
end
