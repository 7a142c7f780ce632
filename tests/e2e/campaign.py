"""A mind for the campaign, which does what the objectives and the signs on its way say."""
from minds import Careful, gap, place

PARADE_GROUND = [24, 26]


class Recruit(Careful):
    def aim(self):
        return self.view and self.view["objective"] or {"text": "", "done": 0, "of": 1}

    def has_finished(self):
        return self.aim()["done"] == self.aim()["of"]

    def is_idle(self):
        busy = "moving", "waiting", "yielding"
        if self.view["map"] == "arena":
            return self.standing[0]["state"] not in busy
        return super().is_idle()

    def go_to(self, goal):
        if self.view["map"] == "arena":
            return self.give(order="interact", at=goal)
        return super().go_to(goal)

    def barred_door(self):
        doors = [o for o in self.view["objects"] if o["type"] == "door" and o.get("locked")]
        return next((door for door in doors if gap(door, self.marker()) < 7), None)

    def blow(self, door):
        """From the west, which is the way that it comes to both such doors."""
        is_beside = self.view["map"] == "drill"
        target = [door["x"] - 0.7, door["y"]] if is_beside else [door["x"], door["y"] + 0.7]
        post = [target[0] - 5.5, target[1]]
        if not self.is_idle() or gap(self.standing[0], post) > 2.5:
            return self.give(order="attack_move", to=post)
        return self.give(order="throw", item="frag", at=target)

    def advance(self):
        if self.view["map"] == "arena":  # where there is always a target to fire at
            return self.go_to(self.marker())
        door = self.marker() and not self.threats() and self.barred_door()
        keys = [o for o in self.view["objects"] if o["key"] == "ground/chest@28,1"]
        is_crowded = len(self.view["soldiers"]) > 10  # and so nobody will throw
        if door and self.has("frag") and not (keys and is_crowded):
            return self.blow(door)
        if door and keys:
            return self.give(order="interact", at=place(keys[0]))
        return super().advance()
