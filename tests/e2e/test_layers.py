"""Dependencies run down only, and the pure parts stay pure."""
import json
import re
import subprocess
import unittest
from graphlib import TopologicalSorter

from pathlib import Path

from harness import BUILD, ROOT, main

# Each folder, and those that it may use directly or through them.
USES = {
    "common/base": [],
    "common/map": ["common/base"],
    "common/os": ["common/base"],
    "common/net": ["common/os"],
    "protocol/types": ["common/base"],
    "protocol/codec": ["protocol/types", "common/os"],
    "server/nav": ["common/map"],
    "server/sim": ["server/nav", "protocol/types"],
    "server/world": ["server/sim"],
    "server/store": ["server/world", "protocol/codec"],
    "server/walkability": ["server/sim"],
    "server/solvability": ["server/world", "server/walkability"],
    "server/generator": ["server/solvability", "server/script"],
    "server/script": ["server/world", "protocol/codec"],
    "server/formats": ["server/generator"],
    "server/loader": ["server/formats"],
    "server/runner": ["server/loader"],
    "server/check": ["server/runner"],
    "server/host": ["server/runner", "server/store", "common/net"],
    "server/service": ["server/host"],
    "server/library": ["server/host"],
    "server/apps": ["server/service", "server/check", "server/library"],
    "client/core": ["protocol/codec", "common/net", "common/map"],
    "client/bot": ["client/core"],
    "client/ui": ["client/core"],
}

# Left to itself, it reads the link-time optimiser's summary of an object, which omits much.
NM = ["nm", "--target=default"]

# Headers from outside, and the only folders that may include them.
OWNERS = {
    r"msgpack": ["protocol/codec"],
    r"SDL": ["client/ui"],
    r"enet/|wslay/|natpmp|miniupnpc/": ["common/net"],
    r"sqlite|libpq": ["server/store"],
    r"sndfile|vorbis|zip\.h": ["common/os"],
    r"stb_": ["server/formats"],
    r"lua|lauxlib|mpfr": ["server/script"],
    r"microhttpd|sha1": ["server/host"],
    r"pthread": ["common/os", "server/host"],
    r"sodium": ["common/net", "server/formats", "server/host"],
    r"unistd|fcntl|dirent|signal|netdb|poll|sys/|time\.h": ["common/os", "common/net"],
}

# Parts of a Sim that all may read, and the modules that may write them. The rest are opaque.
WRITERS = {
    r"walk(\.|->)(?!detour|turn|headway|stride)\w": ["walk"],
    r"walk(\.|->)detour": ["steering"],
    r"walk(\.|->)turn": ["traffic"],
    r"walk(\.|->)headway": ["stuck", "walk"],
    r"walk(\.|->)stride": ["stride", "walk"],
    r"roll(\.|->)": ["roll"],
    r"grids(\.|->)": ["grids"],
    r"outbox(\.|->)": ["outbox"],
    r"sim->(clock|age)": ["step", "run"],
}

PURE = [
    "common/libsortie_base.a",
    "common/libsortie_map.a",
    "protocol/libsortie_types.a",
    "server/libsortie_nav.a",
    "server/libsortie_sim.a",
    "server/libsortie_world.a",
]
ALLOWED = re.compile(
    r"(__)?(calloc|malloc|realloc|free|mem(cpy|move|set|cmp|chr)|bcmp|v?snprintf"
    r"|str(len|n?cmp|r?chr|cspn|tod)|sqrtf?|l?l?abs|assert_fail|stack_chk_fail|popcountdi2)(_chk)?"
    r"|utf8proc_iterate|__(asan|ubsan)_\w+|_GLOBAL_OFFSET_TABLE_"
)


def below(folder):
    return {folder}.union(*map(below, USES[folder]))


def folder_of(path):
    return "/".join(path.split("/")[:2])


def includes():
    for top in ["client", "common", "protocol", "server"]:
        for path in (ROOT / top).rglob("*.[ch]"):
            for quote, header in re.findall(r'#\s*include\s*([<"])(.*?)[>"]', path.read_text()):
                yield str(path.relative_to(ROOT)), quote, header


def module_of(path):
    """A .c file with its .h."""
    return path.rsplit(".", 1)[0]


def compiled_modules():
    for command in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(command["file"]).relative_to(ROOT)
        output = Path(command["directory"], re.search(r"-o (\S+)", command["command"])[1])
        if source.parts[0] != "tests":
            yield module_of(str(source)), output


def symbols(*files):
    lines = subprocess.check_output([*NM, "--format=sysv", *files], cwd=BUILD, text=True)
    rows = [
        [cell.strip() for cell in line.split("|")] for line in lines.splitlines() if "|" in line
    ]
    return [(row[0], row[-1]) for row in rows]


class Layers(unittest.TestCase):
    def test_includes_run_down(self):
        found = list(includes())
        self.assertGreater(len(found), 300)
        for path, quote, header in found:
            if (quote == '"' and not header.endswith(".inc")) or (ROOT / header).exists():
                allowed = below(folder_of(path))
                if re.match("client/ui/.*web/", path):  # a page has its own server inside it
                    allowed |= below("server/service")
                self.assertIn(folder_of(header), allowed, f"{path} has {header}")
            for pattern, owners in OWNERS.items():
                if quote == "<" and re.match(pattern, header):
                    self.assertIn(folder_of(path), owners, f"{path} has {header}")

    def assert_no_circle(self, pairs):
        graph = TopologicalSorter()
        for user, used in pairs:
            graph.add(user, *{used} - {user})
        self.assertGreater(len(list(graph.static_order())), 150)  # which raises on a circle

    def test_no_modules_include_each_other_in_a_circle(self):
        found = [(path, header) for path, quote, header in includes() if quote == '"']
        self.assert_no_circle((module_of(path), module_of(header)) for path, header in found)

    def test_no_modules_call_each_other_in_a_circle(self):
        modules = {str(path): module for module, path in compiled_modules()}

        def names(kind):
            text = subprocess.check_output([*NM, "-gPA", kind, *modules], text=True)
            return [(modules[path], name) for path, name in re.findall(r"^(.+): (\S+)", text, re.M)]

        homes = {name: module for module, name in names("--defined-only")}
        self.assert_no_circle((user, homes[name]) for user, name in names("-u") if name in homes)

    def test_each_part_of_a_simulation_has_one_writer(self):
        writes = r"[\w.]* *(=[^=]|[-+|&]=|\+\+|--)"
        for path in (ROOT / "server/sim").rglob("*.[ch]"):
            for part, owners in WRITERS.items():
                if re.search(part + writes, path.read_text()):
                    self.assertIn(path.stem, owners, part)

    def test_pure_libraries_use_no_clock_file_socket_or_trigonometry(self):
        self.assertEqual(self.not_allowed_in(*PURE), [])

    def test_the_proofs_are_pure_too_and_may_sort_since_no_tick_runs_them(self):
        names = ["walkability", "solvability", "generator"]
        off_the_tick = [f"server/libsortie_{name}.a" for name in names]
        used = {name for name in self.not_allowed_in(*PURE, *off_the_tick) if name[:5] != "json_"}
        self.assertEqual(used, {"qsort", "script_call"})

    def not_allowed_in(self, *libraries):
        found = symbols(*libraries)
        wanted = {name for name, section in found if section == "*UND*"}
        outside = wanted - {name for name, section in found if section != "*UND*"}
        self.assertIn("calloc", outside)
        return [name for name in outside if not ALLOWED.fullmatch(name)]

    def test_there_are_no_mutable_globals(self):
        found = symbols(*BUILD.glob("*/libsortie_*.a"))
        writable = [
            name
            for name, section in found
            if re.fullmatch(r"\.t?(data|bss)(\.rel|\.rel\.local)?|\*COM\*", section)
            and not name.startswith(("__odr_asan", "___asan", "__unnamed", ".L"))
        ]
        self.assertEqual(writable, [])

    def test_programs_link_only_their_own_side(self):
        for program, forbidden in [
            ("server", "SDL_"),
            ("bot", "SDL_|sim_step"),
            ("client", "sim_step"),
        ]:
            path = BUILD / "bin" / f"sortie-{program}"
            if program != "client" or path.exists():
                self.assertEqual(
                    [name for name, _ in symbols(path) if re.match(forbidden, name)], []
                )


if __name__ == "__main__":
    main()
