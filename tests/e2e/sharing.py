"""Servers that share a ring of three maps through PostgreSQL."""
import json
import tempfile

from database import Database, Wire, url_of
from halls import SaveCase

MAPS = "abc"
PORTAL = [8.5, 1.5]


def ring(chests):
    """Each map's objects. Its portal leads to the next."""
    return {
        name: [
            {"type": "spawn", "at": [5.5, 2.5]},
            {"type": "portal", "at": PORTAL, "map": MAPS[(i + 1) % len(MAPS)]},
            *({"type": "chest", "at": at, "loot": "gem:1"} for at in chests),
        ]
        for i, name in enumerate(MAPS)
    }


class SharingCase(SaveCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.database = cls.enterClassContext(Database(folder))

    def new_save(self):
        self.name = self.database.create()
        return url_of(self.database.port, self.name)

    def make_ring(self, chests=([3.5, 2.5],), **more):
        objects = ring(chests)
        for name, added in more.items():
            objects[name] += added
        self.world = self.make_world(**objects)

    def url_by(self, wire):
        return url_of(wire.port, self.name)

    def join(self, prefers, *more, port=0, wire=None):
        """Starts a server, with a key of its own and a wire of its own to the database."""
        wire = wire or self.enterContext(Wire(self.database))
        home, admin = self.folder / f"home-{prefers}", self.folder / f"admin-{prefers}"
        server = self.serve("--world", self.world, "--save", self.url_by(wire),
                            "--prefer-maps", prefers, "--admin-socket", admin, *more, port=port,
                            XDG_DATA_HOME=str(home))
        server.wire, server.prefers, server.socket = wire, prefers, admin
        return server

    def tell(self, server, *words):
        return json.loads(self.run_program("admin", "--socket", server.socket, *words).stdout)

    def names_on(self, server):
        return {player["name"] for player in self.tell(server, "players") if "server" not in player}

    def enter(self, server, name, *more):
        player = self.bridge(server.address, "--name", name, *more)
        player.expect("view")
        return player

    def cross(self, player, to):
        player.send(order="move", to=PORTAL)
        return player.expect("view", lambda view: view["map"] == to)
