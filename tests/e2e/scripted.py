"""Worlds with scripts, played in lock-step."""
import json

from harness import Case

YARD = "\n".join(["#" * 32, *["#" + "." * 30 + "#"] * 10, "#" * 32])
SCOUT = {"soldiers": [{"at": [2.5, 2.5]}]}


class Play:
    """One `sortie-sim play`."""

    def __init__(self, process):
        self.process = process
        self.events = []  # of all steps so far
        self.last = None
        self.tiles = {}  # by squad: all that its views have said of the ground

    def send(self, **line):
        print(json.dumps(line), file=self.process.stdin, flush=True)

    def ask(self, **line):
        self.send(**line)
        answer = self.process.stdout.readline()
        assert answer, self.process.errors()
        self.last = json.loads(answer)
        self.events += self.last.get("events", [])
        for view in self.last.get("views", []):
            news = {(x, y): tile for x, y, tile in view.get("ground", [])}
            self.tiles.setdefault(view["squad"], {}).update(news)
        return self.last

    def step(self, ticks=1):
        return self.ask(step=ticks)

    def do(self, ticks=3, **order):
        self.send(**order)
        return self.step(ticks)

    @property
    def view(self):
        return self.last["views"][0]

    def object(self, name, squad=0):
        """The first of that name or type that the squad knows of, or None."""
        known = self.last["views"][squad]["objects"]
        return next((one for one in known if name in (one["name"], one["type"])), None)

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def said(self):
        return [event["text"] for event in self.of("announced")]

    def complaints(self):
        lines = self.process.errors().splitlines()
        return [line.split("warning: ", 1)[-1] for line in lines]


class ScriptCase(Case):
    def make_world(self, lua, objects=(), files=None, **settings):
        """Its start map is `m`."""
        self.write("world/m.txt", YARD)
        self.write("world/m.lua", lua)
        for name, contents in (files or {}).items():
            is_json = isinstance(contents, dict)
            self.write(f"world/{name}", json.dumps(contents) if is_json else contents)
        settings = {"start": "m", "objects": {"m": list(objects)}, **settings}
        return self.write("world/world.json", json.dumps(settings)).parent

    def scenario(self, **keys):
        return self.write("scenario.json", json.dumps({"seconds": 600, "squads": [SCOUT], **keys}))

    def open(self, scenario, **env):
        return Play(self.start("sim", "play", scenario, **env))

    def play(self, lua, squads=(SCOUT,), ticks=1, **world):
        play = self.open(self.scenario(world=self.make_world(lua, **world).name, squads=squads))
        play.step(ticks)
        return play

    def check(self, lua, ticks=1, **more):
        """Runs Lua that makes its own assertions."""
        play = self.play(lua + "\nsortie.announce('ran')", ticks=ticks, **more)
        self.assertEqual(play.complaints(), [])
        self.assertIn("ran", play.said())
        return play

    def run_world(self, lua, status, **more):
        scenario = self.scenario(world=self.make_world(lua, **more).name, seconds=0.5)
        return self.run_program("sim", "run", scenario, status=status).stderr
