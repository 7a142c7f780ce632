"""The parts of a seed for fuzz_art: an image, a sound, and a list that uses both in every way."""
import struct
import zlib


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def pack(value):
    """As much of msgpack as the list needs."""
    if isinstance(value, bool):
        return b"\xc3" if value else b"\xc2"
    if isinstance(value, int):
        return bytes([value]) if value < 128 else struct.pack(">BI", 0xCE, value)
    if isinstance(value, float):
        return struct.pack(">Bf", 0xCA, value)
    if isinstance(value, bytes):
        return bytes([0xC4, len(value)]) + value
    if isinstance(value, str):
        return bytes([0xA0 + len(value)]) + value.encode()
    return bytes([0x90 + len(value)]) + b"".join(map(pack, value))


IMAGE = (
    b"\x89PNG\r\n\x1a\n"
    + chunk(b"IHDR", struct.pack(">IIBBBBB", 4, 2, 8, 6, 0, 0, 0))
    + chunk(b"IDAT", zlib.compress((b"\0" + bytes(range(100, 116))) * 2))
    + chunk(b"IEND", b"")
)
SOUND = struct.pack(
    "<4sI8sIHHIIHH4sI8x", b"RIFF", 44, b"WAVEfmt ", 16, 1, 1, 22050, 44100, 2, 16, b"data", 8
)
RECORDS = [
    [112, 2.0, 2.0],
    [113, bytes(32), 1, 0, 4, 2],
    [113, bytes(32), 1, 1, 8, 1],
    [114, 0, 0, 0, 2, 2, 0.0, 0.0, 2.0, 2.0, []],
    [114, 0, 2, 0, 2, 2, -1.0, 1.0, 3.0, 4.0, [0, 100, 0, 50]],
    [115, False, 0xFF80C0FF, 0.0, 0.0, 2.0, 2.0, 2, 2, True, False],
    [116, struct.pack("<II", 1, 0xA0000002)],
    [116, struct.pack("<II", 0, 0x40000001)],
    [117, 2, 1.0, 1.0, 3.0, 1.0, -1.0, 3.0, 1],
    [117, 1, -40.0, 0.0, 99.0, 0.0, 0.0, 9.0, 0],
    [118, 0, 0, "rifle", 1, 1.0, True],
    [118, 1, 5, "rifle", 1, 1.0, False],
]
LIST = b"".join(map(pack, RECORDS))
