"""One mission of the operations world, for a new squad, on normal and at the usual strength."""
from evening import EveningCase
from operations import GOALS, SITES, YARD, Player, copy_world

SUITED = {"quiet": ("seize", "rescue", "recover"), "breaching": ("clear", "hold", "ambush"),
          "fast": ("defuse", "hunt", "sabotage")}
LONGEST = 600  # seconds, after which a mission counts as lost
OFFER = """
function region.offers()
  return { { goal = "%s", site = "%s", seed = %d, night = %s, place = "Eastgate", at = { 88, 33 },
    cost = 0, turns = 1 } }
end
function region.strength() return 3 end
return region"""
CAPTIVE = '= sortie.saved("captive")', '= { name = "Heron", role = "rifle" }'


def goal_of(seed):
    return GOALS[seed % 9]  # never the finale, which is for veterans


def style_for(seed):
    return next(style for style, goals in SUITED.items() if goal_of(seed) in goals)


def trial_world(folder, seed):
    """Seeds take each goal and each site in turn, and three in seven are by night."""
    offer = OFFER % (goal_of(seed), SITES[seed % 5], seed, "true" if seed % 7 % 2 else "false")
    return copy_world(folder, ("region.lua", *CAPTIVE), ("region.lua", "\nreturn region", offer))


def try_seed(seed, styles):
    """The stars that each style earns. It needs no test, so that other processes can run it."""
    case, stars = EveningCase(), {}
    case.setUp()
    try:
        world = trial_world(case.folder, seed)
        for style in styles:
            mind = Player(style, missions=1, leads=True)
            game = case.lockstep(world, [mind], YARD, seed=seed)
            is_over = game.play_until(lambda: mind.debriefs, LONGEST)
            assert mind.goals and not game.process.errors(), (seed, style, game.process.errors())
            stars[style] = mind.debriefs[0].figures["Stars"] if is_over else 0
            game.close()
    finally:
        case.doCleanups()
    return stars
