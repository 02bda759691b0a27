"""Share codes: a whole recipe as one word that survives a chat message.

A code is "ss", the format number and "-", then URL-safe base64 of a zlib stream of JSON. The
stream's own checksum and end mark catch a damaged or cut-off paste.
"""

import base64
import json
import re
import zlib
from functools import cache
from pathlib import Path

from seedscape.basics.errors import SeedscapeError
from seedscape.basics.files import MEGABYTE
from seedscape.recipes.checking import Table
from seedscape.recipes.fields import FORMAT
from seedscape.recipes.parsing import parse_json

LONGEST_CODE = 64 * 1024
LARGEST_INFLATED = MEGABYTE
CODE_START = re.compile(r"\s*s\s*s\s*(\d{1,4})\s*-", re.IGNORECASE)


@cache
def _common_words() -> bytes:
    """zlib's preset dictionary, which halves a plant's code. Every code needs these very bytes."""
    return Path(__file__).with_name("code_words_1.txt").read_bytes().strip()


def is_code(text: str) -> bool:
    return CODE_START.match(text) is not None


def pack(table: Table) -> str:
    text = json.dumps(table, separators=(",", ":"), ensure_ascii=False).encode()
    packer = zlib.compressobj(9, zdict=_common_words())
    packed = packer.compress(text) + packer.flush()
    code = f"ss{FORMAT}-" + base64.urlsafe_b64encode(packed).decode().rstrip("=")
    if len(code) > LONGEST_CODE or len(text) > LARGEST_INFLATED:
        raise SeedscapeError(
            "This recipe is too large for a share code (64 KB, or 1 MB inflated). Share its file."
        )
    return code


def unpack(code: str) -> Table:
    code = "".join(code.split())
    if len(code) > LONGEST_CODE:
        raise SeedscapeError("it is longer than the limit of 64 KB.")
    version, _, body = code[2:].partition("-")
    if int(version) != FORMAT:
        raise SeedscapeError(f"it has format {version}, and this Seedscape reads format {FORMAT}.")
    unpacker = zlib.decompressobj(zdict=_common_words())
    try:
        packed = base64.b64decode(body + "=" * (-len(body) % 4), b"-_", validate=True)
        text = unpacker.decompress(packed, LARGEST_INFLATED + 1)
        if len(text) > LARGEST_INFLATED:
            raise SeedscapeError("it inflates past the limit of 1 MB.")
        table = parse_json(text) if unpacker.eof and not unpacker.unused_data else None
    except (ValueError, zlib.error, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise SeedscapeError("it is cut off or damaged. Copy the whole code again.")
    return table
