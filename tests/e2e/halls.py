"""A small world with loot in it, and its save."""
import json

from harness import Case

HALL = "\n".join(["#" * 12, *["#" + "." * 10 + "#"] * 6, "#" * 12])


class SaveCase(Case):
    def new_save(self):
        return self.folder / "save.sqlite"

    def make_world(self, name="world", **objects):
        for map_name in objects:
            self.write(f"{name}/{map_name}.txt", HALL)
        self.save = self.new_save()
        return self.write(f"{name}/world.json", json.dumps({"objects": objects})).parent

    def make_halls(self, name="world"):
        return self.make_world(
            name,
            a=[
                {"type": "spawn", "at": [2.5, 2.5]},
                {"type": "chest", "at": [4.5, 2.5], "loot": "gold:10,medkit:1"},
                {"type": "chest", "at": [4.5, 5.5], "loot": "gold:5"},
                {"type": "portal", "at": [7.5, 2.5], "map": "b", "arrival": "in"},
            ],
            b=[{"type": "spawn", "name": "in", "at": [8.5, 4.5]}],
        )

    def dump(self, save=None):
        return json.loads(self.run_program("admin", "dump", save or self.save).stdout)

    def loot(self, player, x, y):
        player.send(order="interact", at=[x, y])
        player.expect("interacted")
        return player.expect("view")["inventory"]
