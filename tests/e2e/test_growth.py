"""The formats can grow. A copy of the sources gains fields, kinds, events and a stream, as rows of
the next edition, and its server fills them with values that change. Older programs must be none
the worse, and a program of that edition must get them all."""
import json
import os
import re
import subprocess
import sys
from collections import defaultdict

import release
from harness import BUILD, PATIENCE, ROOT, main, need
from screen import TARGET as TARGET_COLOUR, Image, count_colour

need("dissononce")
need("enet")
sys.path.insert(0, str(ROOT / "docs" / "examples"))
example = need("client")

GROWN = BUILD / "grown"
HELPERS = ROOT / "tests" / "e2e" / "grown"
VIEW, EVENT = "protocol/types/view.h", "protocol/types/event.h"
EDITIONS, RECORDING = "protocol/types/edition.h", "protocol/codec/recording.h"

ROWS = {
    (VIEW, "ENTITY_FIELDS"): [
        "uint16_t, trial_public, 65535, NEWEST_EDITION, PUBLIC",
        "uint8_t, trial_private, 255, NEWEST_EDITION, PRIVATE",
    ],
    (VIEW, "ENTITY_KINDS"): [
        'KIND_TRIAL_SOLDIER, "trial_soldier", true, NEWEST_EDITION, KIND_RIFLE',
        'KIND_TRIAL_CLOUD, "trial_cloud", false, NEWEST_EDITION, KIND_NONE',
    ],
    (EVENT, "EVENT_TYPES"): [
        'EVENT_TRIAL_PUBLIC, "trial_public", PUBLIC, NEWEST_EDITION, NO_STAND_IN',
        'EVENT_TRIAL_PRIVATE, "trial_private", PRIVATE, NEWEST_EDITION, NO_STAND_IN',
        'EVENT_TRIAL_RETURN, "trial_return", PUBLIC, NEWEST_EDITION, EVENT_RESPAWNED',
    ],
}
WRAPPED = ["viewer_refresh", "viewer_list_own", "sim_events", "recording_add"]


def table(text, name):
    return re.search(rf"#define {name}\(X\)(?:.*\\\n)*.*", text)[0]


def new_numbers(path, name):
    first = table((ROOT / path).read_text(), name).count(" X(")
    return range(first, first + len(ROWS[path, name]))


PUBLIC_BIT, PRIVATE_BIT = new_numbers(VIEW, "ENTITY_FIELDS")
SOLDIER, CLOUD = new_numbers(VIEW, "ENTITY_KINDS")
PUBLIC_EVENT, PRIVATE_EVENT, RETURN_EVENT = new_numbers(EVENT, "EVENT_TYPES")
EDITION = 1 + int(re.search(r"NEWEST_EDITION = (\d+)", (ROOT / EDITIONS).read_text())[1])

# What the release has
FIELD_COUNT, KIND_BIT, SQUAD_BIT = 12, 7, 9
RIFLE, BLADE, TARGET = 1, 2, 3
RESPAWNED, EVENT_COUNT = 3, 13


def grow(name, text):
    """A source file as the next edition has it."""
    for (path, macro), rows in ROWS.items():
        if path == name:
            old = table(text, macro)
            text = text.replace(old, old + "".join(f" X({row})" for row in rows))
    if name == EDITIONS:
        return re.sub(r"NEWEST_EDITION = \d+", f"NEWEST_EDITION = {EDITION}", text)
    if name == RECORDING:
        return text.replace("    STREAM_COUNT,", "    STREAM_TRIAL,\n    STREAM_COUNT,")
    if name == "CMakeLists.txt":
        wraps = ",".join(f"--wrap={function}" for function in WRAPPED)
        return (
            f"{text}add_library(fill OBJECT fill.c)\n"
            "target_link_libraries(sortie-server PRIVATE fill)\n"
            f"target_link_options(sortie-server PRIVATE LINKER:{wraps})\n"
        )
    return text


def copy_sources():
    """Only what has changed, so that a second run builds little."""
    files = {name: ROOT / name for name in ["CMakeLists.txt", "README.md"]}
    files["fill.c"] = HELPERS / "fill.c.in"
    for top in ["client", "common", "protocol", "server"]:
        files.update({str(p.relative_to(ROOT)): p for p in (ROOT / top).rglob("*") if p.is_file()})
    for name, source in files.items():
        contents = grow(name, source.read_bytes().decode("latin-1")).encode("latin-1")
        copy = GROWN / name
        if not copy.exists() or copy.read_bytes() != contents:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(contents)


def build_grown():
    copy_sources()
    options = ["TESTS=OFF", "CLIENT=OFF", "WERROR=ON"]
    for command in [
        ["-S", GROWN, "-B", GROWN / "build", "-DCMAKE_BUILD_TYPE=None"]
        + [f"-DSORTIE_{option}" for option in options],
        ["--build", GROWN / "build", "-j", "2", "--target", "sortie-server", "sortie-bot"],
    ]:
        done = subprocess.run(["cmake", *command], capture_output=True, text=True)
        if done.returncode != 0:
            raise AssertionError(done.stdout[-4000:] + done.stderr[-4000:])


def public_value(slot, tick):
    return 1 + (slot * 7 + tick) % 60000


def is_cloud(slot, tick):
    """Of a target."""
    return (slot + tick // 15) % 4 == 0


class Watcher:
    """A guest that keeps every number that it is sent, whether the release knows it or not."""

    def __init__(self, case, server, *edition):
        self.connection = example.Connection(PATIENCE)
        self.connection.connect("127.0.0.1", server.port)
        case.addCleanup(self.connection.close)
        self.connection.handshake()
        self.connection.send([example.HELLO, 1, "watcher", "", True, "", False, *edition])
        self.hunter = example.Hunter(self.connection)  # to load the map
        self.views = {}  # by tick, then slot, then bit
        self.events, self.hits = [], []
        self.deltas = 0
        self.await_snapshot()

    def await_snapshot(self):
        while (message := self.connection.receive())[0] != example.SNAPSHOT:
            self.hunter.handle(message)
            if message[0] == example.WELCOME:
                self.squad, self.edition = message[2], message[13]
            elif message[0] == example.EVENT:
                self.events.append(message[1:])
        self.take_snapshot(example.Snapshot(*message[1:8]))
        effects = message[8]
        while effects:
            item, effects = effects[1:1 + effects[0]], effects[1 + effects[0]:]
            self.hits += [item] if item[0] == 1 else []

    def take_snapshot(self, snapshot):
        old = self.views[snapshot.tick - snapshot.baseline_age] if snapshot.baseline_age else {}
        removed = int.from_bytes(snapshot.removed, "little")
        view = {slot: old[slot].copy() for i, slot in enumerate(sorted(old)) if ~removed >> i & 1}
        for slot, differences in example.read_changes(snapshot.changes):
            for bit, difference in differences.items():
                view.setdefault(slot, defaultdict(int))[bit] += difference
        self.views[snapshot.tick] = view
        self.deltas += snapshot.baseline_age != 0
        self.connection.send([example.ACK, snapshot.tick], example.STATE_CHANNEL)

    def entities(self):
        for tick, view in self.views.items():
            for slot, entity in view.items():
                yield tick, slot, entity

    def kinds(self):
        return {entity[KIND_BIT] for _, _, entity in self.entities()}

    def events_of(self, wanted):
        return [event for event in self.events if event[0] == wanted]


class Growth(release.ReleaseCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        build_grown()

    def setUp(self):
        super().setUp()
        self.programs = GROWN / "build" / "bin"

    def watch(self, *editions):
        """They acknowledge in step, so the server packs a change for one and may give it to the
        next. The first has squad 0; the last attacks, and the others stand idle."""
        server = self.serve("--map", "arena")
        watchers = [Watcher(self, server, *edition) for edition in editions]
        watchers[-1].connection.send([example.ORDER, example.ORDER_ATTACK, 0, 0, 0, False, []])
        while min(watcher.deltas for watcher in watchers) < 60 or not watchers[-1].hits:
            for watcher in watchers:
                watcher.await_snapshot()
        return watchers

    def test_a_client_that_names_no_edition_is_sent_nothing_new(self):
        first, new, last = self.watch([], [EDITION], [])
        self.assertEqual({hit[4] for hit in last.hits} - {BLADE}, {RIFLE})
        for old in [first, last]:
            self.assertEqual(old.edition, 0)
            self.assertLess(max(max(entity) for _, _, entity in old.entities()), FIELD_COUNT)
            self.assertEqual(old.kinds(), {RIFLE, BLADE, TARGET})
            self.assertLess(max(event[0] for event in old.events), EVENT_COUNT)
            self.assertEqual({event[6] for event in old.events} - {0, BLADE}, {RIFLE})
            stand_ins = [event for event in old.events_of(RESPAWNED) if event[5] == 3 * event[1]]
            self.assertGreater(len(stand_ins), 10)
        compared = set()
        for tick, slot, entity in new.entities():
            kind, shown = entity[KIND_BIT], first.views.get(tick, {}).get(slot)
            if shown or (kind == CLOUD and tick in first.views):
                compared.add((kind, shown and shown[KIND_BIT]))
        self.assertEqual(
            compared, {(SOLDIER, RIFLE), (BLADE, BLADE), (TARGET, TARGET), (CLOUD, None)}
        )

    def test_a_client_of_that_edition_or_a_later_one_gets_all_that_is_not_private(self):
        watchers = self.watch([EDITION], [], [EDITION + 5], [EDITION])
        del watchers[1]
        for watcher in watchers:
            self.assertEqual(watcher.edition, EDITION)
            self.assertEqual(watcher.kinds(), {SOLDIER, BLADE, TARGET, CLOUD})
            squads = set()
            for tick, slot, entity in watcher.entities():
                is_soldier = entity[KIND_BIT] in (SOLDIER, BLADE)
                is_own = is_soldier and entity[SQUAD_BIT] == watcher.squad
                squads |= {entity[SQUAD_BIT]} if is_soldier else set()
                self.assertEqual(entity[PUBLIC_BIT], public_value(slot, tick))
                self.assertEqual(entity[PRIVATE_BIT] % 256, 1 + tick % 200 if is_own else 0)
                self.assertEqual(entity[KIND_BIT] == CLOUD, not is_soldier and is_cloud(slot, tick))
            self.assertEqual(len(squads), 4)
            for kind in [PUBLIC_EVENT, RETURN_EVENT]:
                self.assertGreater(len({event[5] for event in watcher.events_of(kind)}), 10)
            self.assertEqual(bool(watcher.events_of(PRIVATE_EVENT)), watcher.squad == 0)

    def test_the_grown_bot_names_its_edition_and_understands_it(self):
        player = self.bridge(self.serve("--map", "arena").address)
        weapons = {soldier["weapon"] for soldier in player.expect("view")["soldiers"]}
        self.assertEqual(weapons, {"trial_soldier", "blade"})
        player.expect("trial_public")
        player.send(order="attack", at=[0, 0])
        player.expect("hit", lambda hit: hit["weapon"] == "trial_soldier")

    def test_released_programs_play_on_the_grown_server(self):
        server = self.serve("--map", "arena")
        client = release.SOURCE / "docs/examples/client.py"
        said = subprocess.check_output([sys.executable, "-B", client, server.address], text=True)
        self.assertIn("killed target", said)
        with self.released():
            report = self.soak(server.address, "--count", 8, "--seconds", 4)
            self.assertEqual(report["connected"], 8)
            self.assertGreater(report["kills"], 0)
            view = self.bridge(server.address).expect("view")
            self.assertEqual({s["weapon"] for s in view["soldiers"]}, {"rifle", "blade"})

    def test_the_grown_bot_plays_on_the_released_server(self):
        with self.released():
            server = self.serve("--map", "arena")
        self.assertGreater(self.soak(server.address, "--count", 8, "--seconds", 4)["kills"], 0)

    def record(self):
        recording = self.folder / "grown.rec"
        server = self.serve("--map", "arena", "--record", recording)
        self.soak(server.address, "--count", 2, "--seconds", 3)
        self.finish(server, stop=True)
        return recording

    def read_with(self, source, recording, *flags):
        """The numbers that read.c.in prints when it is built there, by their line's first word."""
        program = self.folder / "read"
        parts = ["protocol/libsortie_codec", "protocol/libsortie_types"]
        parts += ["common/libsortie_os", "common/libsortie_base"]
        subprocess.run(
            [os.environ.get("CC", "cc"), *flags, "-I", source, "-o", program]
            + ["-x", "c", HELPERS / "read.c.in", "-x", "none"]
            + [source / "build" / f"{part}.a" for part in parts]
            + [*msgpack_flags(), "-lzstd", "-lm", "-pthread"],
            check=True,
        )
        lines = defaultdict(list)
        for line in subprocess.check_output([program, recording], text=True).splitlines():
            word, *numbers = line.split()
            lines[word].append([*map(int, numbers)])
        return lines

    def test_a_recording_is_whole_to_the_released_reader_and_has_more_for_the_grown_one(self):
        recording = self.record()
        old = self.read_with(release.SOURCE, recording)
        new = self.read_with(GROWN, recording, "-DGROWN")
        ticks = [tick for _, tick, _ in old["step"]]
        self.assertGreater(len(ticks), 60)
        self.assertEqual(old["step"], [step for step in new["step"] if step[0] == 0])
        self.assertEqual(old["entity"], [entity[:5] for entity in new["entity"]])
        later = [step[1:] for step in new["step"] if step[0] != 0]
        self.assertEqual(later, [[tick, 3 * tick] for tick in ticks])
        for tick, slot, *_, public, private in new["entity"]:
            self.assertEqual((public, private), (public_value(slot, tick), 0))
        self.assertEqual({entity[5] for entity in new["entity"]}, {SOLDIER, BLADE, TARGET, CLOUD})
        self.assertIn([PUBLIC_EVENT], new["event"])
        self.programs = BUILD / "bin"
        verdict = json.loads(self.run_program("sim", "verify", recording).stdout)
        self.assertEqual(verdict["ticks"], len(ticks))

    def test_the_released_client_plays_a_grown_recording(self):
        recording, picture = self.record(), self.folder / "seen.png"
        with self.released():
            self.run_program(
                "client", "--replay", recording, "--seconds", 2, "--screenshot", picture
            )
        seen = Image.open(picture).convert("RGB")
        self.assertGreater(count_colour(seen, TARGET_COLOUR, units=20), 50)


def msgpack_flags():
    """It was renamed in version 6."""
    for name in ["msgpack-c", "msgpack"]:
        found = subprocess.run(["pkg-config", "--libs", name], capture_output=True, text=True)
        if found.returncode == 0:
            return found.stdout.split()
    raise AssertionError("pkg-config does not know msgpack")


if __name__ == "__main__":
    main()
