"""Each game, with as many bots as it admits: a round, a reload and an ending."""
import json
import shutil
import time

from evening import CONTENT
from harness import Case

# Roaming bots make no choices, so these few lines make them instead.
CALLS_WAVES = """
sortie.every(5, function()
  for _, squad in ipairs(is_break() and sortie.players() or {}) do call_wave(squad) end
end)"""
SETS_OUT = """
sortie.every(1, function()
  if sortie.flag("go") and sortie.saved("run") == 0 then
    orders.give(region.load().offers[1], 1, 1)
  end
  for _, squad in ipairs(orders.current() and sortie.players() or {}) do
    sortie.travel(squad, "mission")
  end
end)"""
WINS = """
sortie.when("win", function()
  for _, step in ipairs(sortie.objects("objective")) do
    sortie.set(step.properties.done)
  end
end)"""


class Crowds(Case):
    def fill(self, game, seats=None, **drivers):
        world = shutil.copytree(CONTENT / game, self.folder / game)
        for name, lua in drivers.items():
            with open(world / f"{name}.lua", "a") as script:
                script.write(lua)
        self.settings = json.loads((world / "world.json").read_text())
        self.seats, self.save = seats or self.settings["max_players"], self.folder / "save"
        self.server = self.serve("--world", world, "--save", self.save, "--snapshot-rate", 2,
                                 "--max-clients", self.seats, "--seconds", 3600)
        self.start("bot", self.server.address, "--saved", "--count", self.seats, "--seconds", 3600)
        self.wait_for(lambda save: len(save["players"]) == self.seats)

    def wait_for(self, condition):
        deadline = time.monotonic() + 3000
        while not condition({"saved": {}, **self.admin("dump", self.save)}):
            self.assertLess(time.monotonic(), deadline)
            self.assertEqual(self.admin("status")["stopped_scripts"], [])
            time.sleep(3)
        self.assertNotIn(".lua", self.server.errors())
        self.assertEqual(self.admin("status")["players"], self.seats)

    def reload(self):
        self.assertEqual(self.admin("reload")["stopped_scripts"], [])

    def test_versus(self):
        self.fill("versus")
        self.wait_for(lambda save: any(name.startswith("rounds.") for name in save["saved"]))
        self.reload()
        self.wait_for(lambda save: "matches" in save["saved"])

    def test_waves(self):
        self.fill("waves", fort=CALLS_WAVES)
        self.wait_for(lambda save: {"beaten", "games"} & set(save["saved"]))
        self.reload()
        self.wait_for(lambda save: "games" in save["saved"])

    def test_operations(self):
        self.fill("operations", base=SETS_OUT, mission=WINS)
        self.admin("flags", "set", "base/go")
        self.wait_for(lambda save: all("tour" in one.get("saved", {}) for one in save["players"]))
        self.reload()
        self.admin("flags", "set", "mission/win")
        self.wait_for(lambda save: all(one["saved"].get("missions") for one in save["players"]))
        self.assertEqual(self.admin("dump", self.save)["saved"]["won"], 1)

    def test_the_campaign(self):
        """It has no limit of its own, so this is a server's usual one."""
        self.fill("campaign", seats=128)
        self.wait_for(lambda save: save["flags"])
        self.reload()
        for objective in self.settings["objectives"]:
            for flag in filter(None, map(str.strip, objective.get("done", "").split("&"))):
                self.admin("flags", "set", flag if "/" in flag else f"{objective['map']}/{flag}")
        self.wait_for(lambda save: True)
        self.reload()
