-- What a mission tells the base.
local ledger = require "ledger"
local roster = require "roster"
local war = {}

function war.is_on(run)
  return ledger.is_on() and sortie.saved("run") == run
end

function war.arrive(squad, is_new)
  local run = sortie.saved("run", squad)
  if run ~= 0 and run ~= sortie.saved("run") then
    return nil
  elseif is_new then
    roster.muster(squad)
    sortie.save("run", sortie.saved("run"), squad)
    sortie.add("squads", sortie.saved("squads") < 6 and 1 or 0)
  end
  return 1
end

function war.record(squad, report)
  local saves = {}
  for place, soldier in ipairs(report.soldiers) do
    saves["kills" .. place] = soldier.kills
  end
  sortie.deal { to = squad, saves = saves }
end

function war.finish(outcome, done)
  return ledger.finish(outcome.won, done)
end

return war
