"""Telling from a file's bytes that Seedscape wrote it, and as what."""

import json
import re
import struct
import zlib

PNG_START, GLB_START = b"\x89PNG\r\n\x1a\n", b"glTF"
PNG_HEADER_END = 33  # the signature and the IHDR chunk
PNG_KEYWORD = b"Seedscape\0"
GLB_GENERATOR, GLB_HEAD = b'"Seedscape"', 256
GODOT_ROLE = "Godot file"
GODOT_SIGNATURE = re.compile(rb"(?:;|#|//) Made by Seedscape ([0-9a-f]{8})\r?\n")
MAP_ROLE = "Tiled map"
MAP_SIGNATURE = re.compile(rb'(.*), "seedscape": "([0-9a-f]{8})"}\s*', re.DOTALL)
# The keys by which each kind of JSON file is known.
JSON_ROLES = {
    "note on heights": {"cell", "lowest", "highest"},
    "site's data": {"cell", "rivers", "waterfalls", "animals"},
    "world's data": {"cell", "rivers", "factions", "ports"},
}


def png_chunk(kind: bytes, content: bytes) -> bytes:
    body = kind + content
    return struct.pack(">I", len(content)) + body + struct.pack(">I", zlib.crc32(body))


def signed_png(png: bytes, role: str) -> bytes:
    """With a tEXt chunk that holds the role, and a checksum that any later edit breaks."""
    chunk = png_chunk(b"tEXt", PNG_KEYWORD + f"{zlib.crc32(png):08x} {role}".encode())
    return png[:PNG_HEADER_END] + chunk + png[PNG_HEADER_END:]


def signed_for_godot(content: bytes, comment_mark: str) -> bytes:
    """With a last line that holds a checksum, which any later edit breaks."""
    return content + f"\n{comment_mark} Made by Seedscape {_checksum(content)}\n".encode()


def signed_map(content: bytes) -> bytes:
    """A JSON object, with a last key that holds a checksum. Tiled drops it when it saves."""
    body = content.removesuffix(b"}")
    return body + f', "seedscape": "{_checksum(body)}"}}'.encode()


def role_of(content: bytes) -> str | None:
    """None for a file that is someone else's, or a picture that they have worked on."""
    if content.startswith(PNG_START):
        return _png_role(content)
    if content.startswith(GLB_START):
        return "model" if GLB_GENERATOR in content[:GLB_HEAD] else None
    body, _, last_line = content[:-1].rpartition(b"\n")
    if signature := GODOT_SIGNATURE.fullmatch(last_line + content[-1:]):
        return GODOT_ROLE if signature[1].decode() == _checksum(body) else None
    if signature := MAP_SIGNATURE.fullmatch(content):
        return MAP_ROLE if signature[2].decode() == _checksum(signature[1]) else None
    try:
        table = json.loads(content)
    except (ValueError, RecursionError):
        return None
    match table:
        case {"meta": {"app": "Seedscape"}}:
            return "sheet's data"
        case dict():
            return next((role for role, keys in JSON_ROLES.items() if keys <= table.keys()), None)
    return None


def _checksum(content: bytes) -> str:
    """It is the same whichever line endings version control has given the file."""
    without_returns = content.replace(b"\r", b"")
    return f"{zlib.crc32(without_returns):08x}"


def _png_role(png: bytes) -> str | None:
    header, rest = png[:PNG_HEADER_END], png[PNG_HEADER_END:]
    text_end = 8 + int.from_bytes(rest[:4])
    role = rest[8:text_end].partition(b" ")[2].decode("ascii", "replace")
    unsigned = header + rest[text_end + 4 :]
    return role if signed_png(unsigned, role) == png else None
