"""Runs fuzz targets from seeds made of the project's own samples.

Usage: fuzz.py BUILD_DIR (--runs N | --seconds N) [TARGET...]
"""
import argparse
import io
import random
import subprocess
import sys
import zipfile
from pathlib import Path

from art_seeds import IMAGE, LIST, SOUND

TESTS = Path(__file__).resolve().parent.parent


def golden_messages():
    lines = (TESTS / "golden" / "messages.txt").read_text().splitlines()
    return {name: bytes.fromhex(digits) for name, digits in map(str.split, lines)}


def packets(*parts):
    return b"".join(bytes([len(part)]) + part for part in parts)


def tree(slot, *widgets):
    """Each widget is a kind and a depth."""
    rest = bytes([1, 0, 0, 9, 3, 5, 1, 2, 4, 0, 6, 7]) + b"\xa1a\xa1b\xa1c\xa6gold:5"
    heads = (bytes([0xDC, 0, 21, 88, slot, i, *widget]) for i, widget in enumerate(widgets))
    return b"".join(head + rest for head in heads) + bytes([0x93, 89, slot, len(widgets)])


def zipped(method, *names):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name in names:
            archive.writestr(zipfile.ZipInfo(name), "#S.\n" * 9, method)
    return output.getvalue()


def seeds_for(target):
    golden = golden_messages()
    if target in ("tmx", "tmj"):
        return [path.read_bytes() for path in TESTS.parent.glob(f"[dt]*/*/*.{target}")]
    if target == "grids":
        return [
            b"#S =\r\nTC.\n",
            b"type octile\nheight 1\nwidth 3\nmap\n.@G\n",
            b"version 1\n0 m 3 1 0 0 2 0 2\n",
        ]
    if target == "zip":
        names = ["w/m.txt", "w\\lang\\é.json", "w/./a/../b", "__MACOSX/w/._m.txt", "README"]
        return [zipped(method, *names[:count]) for method in (0, 8) for count in (1, 5)]
    if target == "art":
        strays = [b"", golden["art"], golden["art_part"], golden["speaker"]]
        return [packets(IMAGE, SOUND, stray) + LIST for stray in strays]
    if target == "script":
        return [random.Random(seed).randbytes(400) for seed in range(200)]
    if target == "panel":
        shop = tree(0, (0, 0), (3, 1), (12, 2), (13, 1), (14, 1), (15, 2), (5, 1), (6, 2), (11, 3))
        gauges = tree(1, *((kind, 0) for kind in range(17, 23)))
        return [shop, gauges, golden["widget"] + golden["panel"]]
    if target == "discovery":
        answer = b"SORTIE!\0" + bytes(range(1, 18)) + "Сквад\0campaign\0".encode()
        return [b"SORTIE?".ljust(160, b"\0"), answer, b"sortie://host:1/" + b"ab" * 32]
    if target == "web":
        kinds = [(0x82, b"\0a"), (0x02, b"\1"), (0x89, b""), (0x80, b"b"), (0x82, b"\3echo")]
        kinds += [(0x8A, (10**6).to_bytes(8, "little")), (0x82, b"\2"), (0x88, b"\3\xe8")]
        frames = [bytes([kind, 0x80 | len(body), 0, 0, 0, 0]) + body for kind, body in kinds]
        headers = [b"10.0.0.1, 2001:db8::7, ::1", b"br, gzip;q=0.5", b"http://host:1"]
        return [packets(*frames), b"dGhlIHNhbXBsZSBub25jZQ==", *headers]
    if target == "handshake":
        shake = packets(b"\x02", b"\x82", b"\x02")
        return [shake + packets(b"\x00", b"\x02", b"\x02", b"\x84", b"\x82", b"\x8f", b"")]
    if target == "from_client":
        names = ["ready", "order", "ack", "say", "watch_plans", "press"]
        start = packets(golden["hello"], *(golden[name] for name in names))
        orders = [bytes([0x94, 3, kind, 7, 1]) for kind in range(13)]
        return [start + packets(order, *[b""] * 60, golden["leave"]) for order in orders]
    first = golden["snapshot"].replace(b"\x11\x70\x03", b"\x11\x6d\x00", 1)
    armoury = b"\x96\x31\x00\xa1g\xa0\x01\x90", b"\x96\x32\x00\xa1u\xa0\x00\x90"
    level = golden["level"] + golden["object"] + golden["property"]
    start = packets(*armoury, golden["welcome"], level)
    return [start + packets(first, golden["snapshot"], message) for message in golden.values()]


def run_target(program, limit):
    target = program.name.removeprefix("fuzz_")
    corpus = program.parent / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds_for(target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    log = corpus.with_suffix(".log")
    print(f"fuzzing {target}; the log is {log}", flush=True)
    with log.open("w") as output:
        command = [program, corpus, *limit, "-timeout=20", f"-artifact_prefix={corpus}-"]
        status = subprocess.run(command, stderr=output).returncode
    lines = log.read_text(errors="replace").splitlines()
    print("\n".join(lines[-60:]) if status else lines[-1])
    return status == 0


def main():
    known = sorted(path.stem.removeprefix("fuzz_") for path in TESTS.glob("fuzz/fuzz_*.c"))
    parser = argparse.ArgumentParser(prog="./run fuzz")
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("targets", nargs="*", help=f"all, or some of: {' '.join(known)}")
    parser.add_argument("--runs", type=int, help="try this many inputs, from a fixed seed")
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    args = parser.parse_intermixed_args()
    if set(args.targets) - set(known):
        parser.error(f"the targets are: {' '.join(known)}")
    limit = ["-seed=1", f"-runs={args.runs}"] if args.runs else [f"-max_total_time={args.seconds}"]
    folder = args.build / "tests" / "fuzz"
    results = [run_target(folder / f"fuzz_{target}", limit) for target in args.targets or known]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
