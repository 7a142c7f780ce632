"""Nobody learns of a round by watching it from the other side, or by changing sides."""
import json

from harness import main, squad_in
from scripted import ScriptCase

TEAMS = [{"name": "red", "spawn": "red"}, {"name": "blue", "spawn": "blue"}]
OBJECTS = [{"type": "spawn", "name": "red", "at": [2.5, 2.5]},
           {"type": "spawn", "name": "blue", "at": [29.5, 9.5]},
           {"type": "trigger", "name": "pit", "at": [5.5, 2.5], "text": "A pit."}]
LUA = """
sortie.on("interacted", function(event)
  for _, soldier in ipairs(sortie.soldiers{squad = event.squad}) do sortie.hurt(soldier.id) end
end)
sortie.when("over", function() sortie.win("red") end)"""


class Sides(ScriptCase):
    def setUp(self):
        super().setUp()
        rules = {"wipe_return": 0, "revive_time": 0}
        self.server = self.serve("--world", self.make_world(LUA, OBJECTS, teams=TEAMS, rules=rules))

    def join(self, name, *team):
        player = self.bridge(self.server.address, "--name", name, *team)
        player.expect("view")
        return player

    def assert_kept_from(self, team, name):
        self.assert_refused("change sides when it is over", "bot", self.server.address, "--stdio",
                            "--name", name, "--team", team, status=1)

    def test_sides_are_kept_until_the_round_is_over(self):
        ann, bob = self.join("ann", "--team", "red"), self.join("bob", "--team", "blue")
        self.assert_kept_from("blue", "ann")
        ann.process.stdin.close()
        self.finish(ann.process)
        self.assert_kept_from("blue", "ann")
        self.admin("flags", "set", "m/over")
        bob.expect("ended")
        self.assertEqual(squad_in(self.join("ann", "--team", "blue").view)[0]["team"], 1)

    def test_changing_sides_revives_nobody(self):
        ann = self.join("ann", "--team", "red")
        ann.send(order="move", to=[5.5, 2.5])
        ann.expect("wiped")
        for team, name in (1, "blue"), (0, "red"):
            squad = squad_in(self.join("ann", "--team", name).view)
            self.assertEqual([(one["team"], one["hp"]) for one in squad], [(team, 0)] * 5,
                             json.dumps(squad))


if __name__ == "__main__":
    main()
