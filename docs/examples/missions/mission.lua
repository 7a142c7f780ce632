require("missions.play").begin(function(outcome)
  if outcome.won then
    sortie.win(0, { "{1} stars", outcome.stars })
  else
    sortie.lose(outcome.reason)
  end
end)
