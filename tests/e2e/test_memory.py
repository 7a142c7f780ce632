"""A server with little address space. The sanitizers need terabytes, so it is built without."""
import json
import re
import resource
from pathlib import Path

from harness import Case, main, squad_in
from other_builds import other_build

ROOM = "\n".join(["#" * 10, "#...S....#", *["#........#"] * 7, "#" * 10])


def address_space(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmSize:\s*(\d+)", status)[1]) << 10


class LittleMemory(Case):
    def serve_hub(self, maps, limit=resource.RLIM_INFINITY):
        """Each new player starts in the next closet, which has a portal to one of the maps."""
        self.write("world/hub.txt", "\n".join(["######", "#S...#", "#....#"] * len(maps)))
        portals = [
            {"type": "portal", "at": [4.5, 3 * row + 1.5], "map": name}
            for row, name in enumerate(maps)
        ]
        self.write("world/world.json", json.dumps({"start": "hub", "objects": {"hub": portals}}))
        for name, grid in maps.items():
            self.write(f"world/{name}.txt", grid)
        usual = self.programs
        self.programs = other_build("gcc", "-Og", "server")
        self.prefix_words = ["prlimit", f"--as={limit}"]
        options = ["--max-clients", 4000, "--snapshot-rate", 2]
        server = self.serve("--world", self.folder / "world", *options)
        self.programs, self.prefix_words = usual, []
        return server

    def send_to_portal(self, player):
        row = squad_in(player.expect("view"))[0]["y"] // 3
        player.send(order="move", to=[4.5, 3 * row + 1.5])

    def test_200_maps_and_4000_seats_fit_in_two_gigabytes(self):
        server = self.serve_hub({f"room{number}": ROOM for number in range(200)}, limit=2 << 30)
        self.bridge(server.address).expect("view")  # so that the hub stays, and its turn of spawns
        for first in range(0, 200, 25):
            players = [self.bridge(server.address, "--name", f"p{first + i}") for i in range(25)]
            for player in players:
                self.send_to_portal(player)
            for player in players:
                player.expect("travelled")
                player.process.kill()  # its squad waits, and keeps the map in play
        self.assertGreaterEqual(self.admin("status")["maps"], 200)
        print(f"address space: {address_space(server) >> 20} MiB")
        self.finish(server, stop=True)

    def test_a_portal_refuses_while_there_is_no_memory_for_its_map(self):
        server = self.serve_hub({"vast": "\n".join(["." * 2000] * 2000)})
        player = self.bridge(server.address)
        player.expect("view")
        limit = (address_space(server) + (100 << 20), resource.RLIM_INFINITY)
        resource.prlimit(server.pid, resource.RLIMIT_AS, limit)
        self.send_to_portal(player)
        self.assertEqual(player.expect("refused")["why"], "broken")
        self.wait_until(lambda: "MiB of memory" in server.errors(), "the log to say why")
        resource.prlimit(server.pid, resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
        player.send(order="move", to=[1.5, 1.5])
        player.send(order="move", to=[4.5, 1.5], queue=True)
        self.assertEqual(player.expect("travelled")["map"], "vast")


if __name__ == "__main__":
    main()
