#!/usr/bin/python3
"""An example Sortie client: it joins as a guest, kills one target and leaves.

A server has targets with `--map arena`. The protocol is described in ../programmers/protocol.md.
On Debian: apt install python3-enet python3-msgpack python3-dissononce libsodium23
"""

import argparse
import ctypes.util
import hashlib
import hmac
import math
import secrets
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import enet
import msgpack
from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.exceptions.decrypt import DecryptFailedException
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

VERSION = 2
DEFAULT_PORT = 27750
CHANNELS = CONTROL_CHANNEL, STATE_CHANNEL, MAP_CHANNEL = range(3)
REPLAY_WINDOW = 64
MAX_VIEWS = 64
UINT32 = 2**32

HELLO, READY, ORDER, ACK, LEAVE, PROOF = 1, 2, 3, 4, 7, 12
WELCOME, GOODBYE, MAP, MAP_PART, SNAPSHOT, EVENT = range(32, 38)
CHALLENGE = 57
ORDER_ATTACK = 2
EVENT_KILLED = 2
KIND_SOLDIER, KIND_TARGET = 1, 2
BYTE_FIELDS = frozenset(
    "facing state holding jumps kind team sort marks rounds stance suspicion".split()
)


class ClientError(Exception):
    """The client cannot go on, for the reason given."""


class Disconnected(ClientError):
    """The server closed the connection, or stopped answering."""


class TimedOut(ClientError):
    """The connection's deadline passed."""


class Connection:
    """Sealed messages over ENet. No call waits beyond `deadline`, a time.monotonic() value."""

    def __init__(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds
        self._host = enet.Host(None, 1, len(CHANNELS), 0, 0)
        self._next_counter = [0 for _ in CHANNELS]
        self._accepted: list[set[int]] = [set() for _ in CHANNELS]

    def connect(self, host: str, port: int) -> None:
        try:
            self._peer = self._host.connect(enet.Address(host.encode(), port), len(CHANNELS))
            self._wait_for(enet.EVENT_TYPE_CONNECT)
        except (OSError, Disconnected, TimedOut) as error:
            raise ClientError(f"cannot reach {host}:{port}: {error}") from error

    def handshake(self) -> None:
        curve = X25519DH()
        noise = HandshakeState(SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash()), curve)
        noise.initialize(XXHandshakePattern(), True, b"sortie", s=curve.generate_keypair())
        first, third = bytearray(), bytearray()
        noise.write_message(b"", first)
        self.send_packet(bytes(first))
        try:
            noise.read_message(self._wait_for(enet.EVENT_TYPE_RECEIVE).packet.data, bytearray())
        except (DecryptFailedException, ValueError) as error:
            raise ClientError("the handshake failed") from error
        # This client remembers no servers. One that does checks noise.rs.data here.
        self._sealer, self._opener = noise.write_message(b"", third)
        self.send_packet(bytes(third))
        self.handshake_hash: bytes = noise.symmetricstate.get_handshake_hash()

    def send(self, message: Sequence[object], channel: int = CONTROL_CHANNEL) -> None:
        self.send_packet(self.seal(msgpack.packb(message), channel), channel)

    def seal(self, plaintext: bytes, channel: int = CONTROL_CHANNEL) -> bytes:
        """Make a packet with the channel's next nonce."""
        nonce = channel << 56 | self._next_counter[channel]
        self._next_counter[channel] += 1
        self._sealer.set_nonce(nonce)
        return nonce.to_bytes(8, "little") + bytes(self._sealer.encrypt_with_ad(b"", plaintext))

    def send_packet(self, packet: bytes, channel: int = CONTROL_CHANNEL) -> None:
        flags = 0 if channel == STATE_CHANNEL else enet.PACKET_FLAG_RELIABLE
        self._peer.send(channel, enet.Packet(packet, flags))
        self._host.flush()

    def receive(self) -> list[Any]:
        """Wait for the next message on any channel: its type, then its fields."""
        while True:
            event = self._wait_for(enet.EVENT_TYPE_RECEIVE)
            plaintext = self._open(event.packet.data, event.channelID)
            if plaintext is not None:
                return list(msgpack.unpackb(plaintext, strict_map_key=False))

    def close(self) -> None:
        self._peer.disconnect_now()

    def _open(self, packet: bytes, channel: int) -> bytes | None:
        nonce = int.from_bytes(packet[:8], "little")
        named_channel, counter = divmod(nonce, 1 << 56)
        accepted = self._accepted[channel]
        too_old = max(accepted, default=0) - REPLAY_WINDOW
        if named_channel != channel or counter in accepted or counter <= too_old:
            return None
        self._opener.set_nonce(nonce)
        try:
            plaintext: bytes = self._opener.decrypt_with_ad(b"", packet[8:])
        except DecryptFailedException:
            return None
        # Only after the tag is checked, so that a forgery cannot move the window.
        self._accepted[channel] = {seen for seen in accepted if seen > too_old} | {counter}
        return plaintext

    def _wait_for(self, event_type: int) -> Any:
        while time.monotonic() < self.deadline:
            event = self._host.service(20)
            if event.type == event_type:
                return event
            if event.type == enet.EVENT_TYPE_DISCONNECT:
                raise Disconnected("the connection was lost")
        raise TimedOut("the time limit was reached")


class Entity(NamedTuple):
    """The fields are in the order of a change's mask bits, and of the checksum."""

    x: int = 0
    y: int = 0
    facing: int = 0
    hp: int = 0
    state: int = 0
    holding: int = 0
    jumps: int = 0
    kind: int = 0
    team: int = 0
    squad: int = 0
    generation: int = 0
    height: int = 0
    sort: int = 0
    marks: int = 0
    rounds: int = 0
    stance: int = 0
    suspicion: int = 0
    bleeding: int = 0


class Snapshot(NamedTuple):
    tick: int = 0
    baseline_age: int = 0
    map_serial: int = 0
    checksum: int = 0
    removed: bytes = b""
    # Decoding does not need `deferred`: it tells a renderer which entities are out of date.
    deferred: bytes = b""
    changes: Sequence[int] = ()


View = dict[int, Entity]


def apply_snapshot(baseline: View, snapshot: Snapshot) -> View:
    """Return the snapshot's view, by slot. The baseline is untouched, as it may be used again."""
    removed = int.from_bytes(snapshot.removed, "little")
    view = {slot: baseline[slot] for i, slot in enumerate(sorted(baseline)) if not removed >> i & 1}
    for slot, differences in read_changes(snapshot.changes):
        view[slot] = add_differences(view.get(slot, Entity()), differences)
    if checksum(view) != snapshot.checksum:
        raise ClientError(f"checksum mismatch in the snapshot of tick {snapshot.tick}")
    return view


def read_changes(changes: Sequence[int]) -> Iterator[tuple[int, dict[int, int]]]:
    """Yield each changed slot with its differences, by mask bit."""
    numbers = iter(changes)
    slot = 0
    for gap in numbers:
        slot += gap
        try:
            mask = next(numbers)
            bits = [bit for bit in range(32) if mask >> bit & 1]
            yield slot, dict(zip(bits, islice(numbers, len(bits)), strict=True))
        except (StopIteration, ValueError) as error:
            raise ClientError("a snapshot ends in the middle of a change") from error


def add_differences(entity: Entity, differences: dict[int, int]) -> Entity:
    values = []
    for bit, name in enumerate(Entity._fields):
        value = entity[bit] + differences.get(bit, 0)
        values.append(value % 256 if name in BYTE_FIELDS else value)
    return Entity(*values)


def checksum(view: View) -> int:
    total = 0
    for slot, entity in view.items():
        digest = slot
        for field in entity:
            digest = ((digest * 16777619) ^ field) % UINT32
        total += digest
    return total % UINT32


def is_after(tick: int, other: int) -> bool:
    return 0 < (tick - other) % UINT32 < UINT32 // 2


def lv_cat(*fields: bytes) -> bytes:
    """Each field after its length in LEB128. None is longer than 128 bytes."""
    return b"".join(bytes([len(f)] if len(f) < 128 else [128, 1]) + f for f in fields)


def prove_password(connection: Connection, password: bytes, servers_share: bytes) -> None:
    """Answer a challenge by CPace, and check the server's proof in turn."""
    sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
    domain, session = b"CPaceRistretto255", connection.handshake_hash
    zeros = bytes(max(0, 127 - len(lv_cat(domain, password))))
    seed = hashlib.sha512(lv_cat(domain, password, zeros, b"sortie", session)).digest()
    generator, share, point = (ctypes.create_string_buffer(32) for _ in range(3))
    secret = secrets.randbits(252).to_bytes(32, "little")
    sodium.crypto_core_ristretto255_from_hash(generator, seed)
    multiply = sodium.crypto_scalarmult_ristretto255
    multiply(share, secret, generator)
    if len(servers_share) != 32 or multiply(point, secret, servers_share) != 0:
        raise ClientError("the challenge is not valid")
    theirs, ours = lv_cat(servers_share, b"server"), lv_cat(share.raw, b"client")
    key = hashlib.sha512(lv_cat(domain + b"_ISK", session, point.raw) + theirs + ours).digest()
    mac_key = hashlib.sha512(b"CPaceMac" + session + key).digest()
    connection.send([PROOF, share.raw, hmac.digest(mac_key, ours, "sha512")])
    answer = connection.receive()
    if answer[0] == GOODBYE:
        raise ClientError(f"the server said goodbye: {answer[2]}")
    if answer != [PROOF, b"", hmac.digest(mac_key, theirs, "sha512")]:
        raise ClientError("the server does not know the password")


class Hunter:
    """Plays a squad until it has killed a target."""

    def __init__(self, connection: Connection, password: str) -> None:
        self.connection = connection
        self.password = password
        self.squad: int | None = None
        self.map_serial: int | None = None
        self.map_bytes_left = 0
        self.views: dict[int, View] = {}  # by tick, oldest first
        self.snapshots = 0
        self.deltas = 0
        self.targets_seen: set[int] = set()
        self.quarry: int | None = None
        self.next_order_time = 0.0

    def hunt(self) -> int:
        """Return the id of the target that the squad killed."""
        while True:
            message = self.connection.receive()
            if message[0] == EVENT:
                event_type, _tick, _by, victim, squad = message[1:6]
                ours = event_type == EVENT_KILLED and squad == self.squad
                if ours and victim in self.targets_seen:
                    return int(victim)
            else:
                self.handle(message)

    def handle(self, message: list[Any]) -> None:
        if message[0] == CHALLENGE:
            prove_password(self.connection, self.password.encode(), message[1])
        elif message[0] == WELCOME:
            self.squad = message[1]
        elif message[0] == MAP:
            self.map_serial, self.map_bytes_left = message[1:]
            self.views.clear()
            self.quarry = None
        elif message[0] == MAP_PART:
            self.map_bytes_left -= len(message[1])
        elif message[0] == SNAPSHOT:
            self.take_snapshot(Snapshot(*message[1:8]))
        elif message[0] == GOODBYE:
            reason, text = message[1:]
            raise ClientError(f"the server said goodbye: {text} (reason {reason})")
        # The welcome and the map travel on different channels, so either may be the last.
        if message[0] in (WELCOME, MAP_PART) and self.is_ready():
            self.connection.send([READY, self.map_serial])

    def is_ready(self) -> bool:
        return self.squad is not None and self.map_serial is not None and self.map_bytes_left == 0

    def take_snapshot(self, snapshot: Snapshot) -> None:
        is_new = not self.views or is_after(snapshot.tick, next(reversed(self.views)))
        baseline_tick = (snapshot.tick - snapshot.baseline_age) % UINT32
        baseline = self.views.get(baseline_tick) if snapshot.baseline_age else {}
        if snapshot.map_serial != self.map_serial or not is_new or baseline is None:
            return
        view = self.views[snapshot.tick] = apply_snapshot(baseline, snapshot)
        self.connection.send([ACK, snapshot.tick], STATE_CHANNEL)
        self.views = dict(list(self.views.items())[-MAX_VIEWS:])
        self.snapshots += 1
        self.deltas += snapshot.baseline_age != 0
        self.attack_if_idle(view)

    def attack_if_idle(self, view: View) -> None:
        living = {e.generation << 20 | slot: e for slot, e in view.items() if e.hp > 0}
        targets = {id_: e for id_, e in living.items() if e.kind == KIND_TARGET}
        soldiers = [e for e in living.values() if e.kind == KIND_SOLDIER and e.squad == self.squad]
        self.targets_seen.update(targets)
        # In a crowd targets die quickly, and the server rejects orders that come too fast.
        if self.quarry in targets or not soldiers or time.monotonic() < self.next_order_time:
            return
        here = soldiers[0]
        nearest_first = sorted(targets, key=lambda id_: distance(here, targets[id_]))
        self.quarry = nearest_first[0] if nearest_first else None
        # With no target in view, the server finds the enemy nearest to the squad.
        aim = here if self.quarry is None else targets[self.quarry]
        self.connection.send([ORDER, ORDER_ATTACK, aim.x / 64, aim.y / 64, 0, False, []])
        self.next_order_time = time.monotonic() + 0.5


def distance(a: Entity, b: Entity) -> float:
    return math.hypot(a.x - b.x, a.y - b.y)


def leave(connection: Connection) -> None:
    """Let the server hang up: closing first could lose `leave`, and the squad would linger."""
    connection.send([LEAVE])
    connection.deadline = time.monotonic() + 1
    try:
        while True:
            connection.receive()
    except (Disconnected, TimedOut):
        connection.close()


def play(host: str, port: int, name: str, password: str, seconds: float) -> None:
    connection = Connection(seconds)
    connection.connect(host, port)
    connection.handshake()
    connection.send([HELLO, VERSION, name, True])
    hunter = Hunter(connection, password)
    try:
        victim = hunter.hunt()
        print(f"killed target {victim} after {hunter.snapshots} snapshots, "
              f"{hunter.deltas} of them deltas")
    finally:
        # Even after a failure: nobody can come back for the squad of a key that is thrown away.
        leave(connection)


def address(text: str) -> tuple[str, int]:
    host, _, digits = text.partition(":")
    port = int(digits or DEFAULT_PORT)
    if not host or not 0 < port < 65536:
        raise ValueError(text)
    return host, port


def main() -> int:
    parser = argparse.ArgumentParser(description="Join a Sortie server and kill one target.")
    parser.add_argument("server", nargs="?", type=address, default="127.0.0.1",
                        metavar="HOST[:PORT]", help=f"the server (127.0.0.1:{DEFAULT_PORT})")
    parser.add_argument("--name", default="example", help="the guest's name (example)")
    parser.add_argument("--password-file", type=Path, metavar="FILE",
                        help="the server's password is this file's first line")
    parser.add_argument("--seconds", type=float, default=30, metavar="N",
                        help="give up after this long (30)")
    args = parser.parse_args()
    host, port = args.server
    try:
        secret = args.password_file.read_text("utf-8") if args.password_file else ""
        play(host, port, args.name, secret.partition("\n")[0], args.seconds)
    except (ClientError, OSError, UnicodeError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
