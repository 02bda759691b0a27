"""The same four colours in every form of palette file, for the tests and the fuzzer."""

import io
import struct

import numpy as np
from PIL import Image

COLOURS = [(16, 24, 32), (48, 96, 64), (144, 176, 80), (240, 232, 192)]
FILES = {
    "a.gpl": "GIMP Palette\nName: x\nColumns: 4\n# note\n"
    + "".join(f"{r:3} {g:3}\t{b} 0\n" for r, g, b in COLOURS),
    "alpha.gpl": "GIMP Palette\nChannels: RGBA\n1 2 3 0 clear\n"
    + "".join(f"{r} {g} {b} 255 x\n" for r, g, b in COLOURS),
    "a.hex": "; note\n" + "".join(f"#{bytes(colour).hex()}\n" for colour in COLOURS),
    "a.pal": "JASC-PAL\n0100\n4\n" + "".join(f"{r} {g} {b}\n" for r, g, b in COLOURS),
    "a.txt": ";paint.net\n00ffffff\n" + "".join(f"FF{bytes(colour).hex()}\n" for colour in COLOURS),
    "css.txt": "#ffffff00\n" + "".join(f"#{bytes(colour).hex()}ff\n" for colour in COLOURS),
    "rgba.hex": "".join(f"{bytes(colour).hex()}ff ; name\n" for colour in COLOURS),
    "android.txt": "".join(f"#ff{bytes(colour).hex()}\n" for colour in COLOURS),
    "list.json": str([f"#{bytes(colour).hex()}" for colour in COLOURS]),
    "row.csv": ";".join(bytes(colour).hex() for colour in COLOURS),
    "quoted.csv": "".join(f'"{r}","{g}","{b}"\n,,\n' for r, g, b in COLOURS),
    "numbers.txt": "# mine\n" + "".join(f"{r}, {g}, {b}\n" for r, g, b in COLOURS),
}


def riff(colours):
    data = struct.pack("<HH", 0x300, len(colours)) + b"".join(bytes((*c, 0)) for c in colours)
    body = b"PAL LIST\1\0\0\0x\0data" + struct.pack("<I", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body


def table(colours, *count_and_transparent):
    tail = struct.pack(f">{len(count_and_transparent)}H", *count_and_transparent)
    return b"".join(map(bytes, colours)).ljust(768, b"\0") + tail


def exchange(swatches):
    """All in one group."""
    name = b"\0\2\0a\0\0"
    colours = [
        (1, name + model.encode() + struct.pack(f">{len(values)}fH", *values, 2))
        for model, values in swatches
    ]
    blocks = [(0xC001, name), *colours, (0xC002, b"")]
    return struct.pack(">4sHHI", b"ASEF", 1, 0, len(blocks)) + b"".join(
        struct.pack(">HI", kind, len(body)) + body for kind, body in blocks
    )


def photoshop(version):
    name = b"\0\0\0\2\0a\0\0" if version == 2 else b""
    return struct.pack(">HH", version, 4) + b"".join(
        struct.pack(">5H", 0, r * 257, g * 257, b * 257, 0) + name for r, g, b in COLOURS
    )


def aseprite(kind, body):
    chunks = struct.pack("<IH", 22, 0x2007) + bytes(16) + struct.pack("<IH", len(body) + 6, kind)
    frame = struct.pack("<IHHH2xI", 16 + len(chunks + body), 0xF1FA, 2, 100, 2) + chunks + body
    return struct.pack("<IHH", 128 + len(frame), 0xA5E0, 1).ljust(128, b"\0") + frame


def strip(kind):
    file = io.BytesIO()
    Image.fromarray(np.array([COLOURS], np.uint8)).save(file, kind)
    return file.getvalue()


BINARY_FILES = {
    "riff.pal": riff(COLOURS),
    "counted.act": table(COLOURS, 4, 0xFFFF),
    "keyed.act": table([(255, 0, 255), *COLOURS], 5, 0),
    "no-key.act": table(COLOURS, 4, 0),
    "last-clear.act": table([*COLOURS, (9, 9, 9)], 5, 4),
    "full.act": table(COLOURS * 64),
    "adobe.ase": exchange([("RGB ", np.divide(colour, 255)) for colour in COLOURS]),
    "both.aco": photoshop(1) + photoshop(2),
    "named.aco": photoshop(2),
    "sprite.ase": aseprite(
        0x2019,
        struct.pack("<III8x", 5, 0, 4)
        + b"\1\0\1\2\3\0\5\0clear"
        + b"".join(bytes((0, 0, *colour, 255)) for colour in COLOURS),
    ),
    "old.aseprite": aseprite(4, b"\1\0\0\4" + b"".join(map(bytes, COLOURS))),
    "table-sized.hex": "".join(f"#{bytes(colour).hex()}\n" for colour in COLOURS * 24).encode(),
    "latin-1.gpl": FILES["a.gpl"].replace("note", "forêt").encode("latin-1"),
} | {f"strip.{kind}": strip(kind) for kind in ("png", "gif", "bmp")}
