"""A mind for the campaign, which does what the objectives and the signs on its way say."""
from minds import Careful, gap, place

LANE = [20.5, 13.5]


class Recruit(Careful):
    def aim(self):
        return self.view and self.view["objective"] or {"text": "", "done": 0, "of": 1}

    def has_finished(self):
        return self.aim()["done"] == self.aim()["of"]

    def take_lesson(self):
        """None if the objective asks for nothing new."""
        words, at = self.aim()["text"], self.marker()
        scouts = [soldier["id"] for soldier in self.standing if soldier["unit"] == "blade"]
        is_quiet = any(soldier.get("quiet") for soldier in self.standing)
        if is_quiet != ("sentry" in words):
            return [{"order": "pace", "mode": "run" if is_quiet else "quiet"}]
        if "back door" in words:
            return self.give(order="move", to=[at[0] + 2, at[1]])
        if "sentry" in words and scouts:
            sentry = [enemy for enemy in self.enemies if gap(enemy, at) < 1]
            if sentry:
                return self.give(order="attack", id=sentry[0]["id"], soldiers=scouts)
            return self.give(order="move", to=at, soldiers=scouts)
        if "with a flashbang" in words:
            return self.give(order="breach", at=at, item="flash") if self.has("flash") else []
        if "Someone is in the barn" in words:
            return self.give(order="peek", at=at)
        if "weak wall" in words:
            return self.give(order="breach", at=at, item="charge") if self.has("charge") else []
        return None

    def act(self):
        lesson = self.take_lesson() if self.view["map"] == "farm" else None
        return super().act() if lesson is None else lesson

    def barred_door(self):
        doors = [o for o in self.view["objects"] if o["type"] == "door" and o.get("locked")]
        return next((door for door in doors if gap(door, self.marker()) < 7), None)

    def blow(self, door):
        """From the west, which is the way that it comes."""
        target = [door["x"], door["y"] + 0.7]
        post = [target[0] - 5.5, target[1]]
        if not self.is_idle() or gap(self.standing[0], post) > 2.5:
            return self.give(order="attack_move", to=post)
        return self.give(order="throw", item="frag", at=target)

    def advance(self):
        if self.view["map"] == "farm" and not self.threats():
            return self.go_to(self.marker()) if self.marker() else []
        door = self.marker() and not self.threats() and self.barred_door()
        keys = [o for o in self.view["objects"] if o["key"] == "ground/chest@28,1"]
        is_crowded = len(self.view["soldiers"]) > 10  # and so nobody will throw
        if door and self.has("frag") and not (keys and is_crowded):
            return self.blow(door)
        if door and keys:
            return self.give(order="interact", at=place(keys[0]))
        return super().advance()
