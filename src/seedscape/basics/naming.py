"""`{seed}` and `{season}` in the names of outputs."""

import re
import zlib
from collections.abc import Collection, Iterable
from pathlib import Path

from seedscape.basics.errors import SeedscapeError
from seedscape.basics.files import FileName

PLACEHOLDER = re.compile(r"\{(seed|season)\}", re.IGNORECASE)


def filled_path(pattern: FileName, seeds: Collection[object], seasons: Collection[object]) -> Path:
    """The name for a file that holds these seeds and seasons."""

    def label(placeholder: re.Match[str]) -> str:
        what = placeholder[1].lower()
        values = set(seeds if what == "seed" else seasons) - {None}
        if len(values) != 1:
            raise SeedscapeError(
                f"{pattern}: {placeholder[0]} needs one {what}, and this file has"
                f" {len(values) or 'none'}. Take it out of the name."
            )
        return _safe_label(str(values.pop()))

    return Path(PLACEHOLDER.sub(label, str(Path(pattern))))


def require_placeholder(patterns: Iterable[FileName], what: str, count: int) -> None:
    for pattern in patterns:
        if count > 1 and f"{{{what}}}" not in str(pattern).lower():
            raise SeedscapeError(
                f"{pattern}: {count} {what}s would overwrite one another."
                f" Put {{{what}}} in the name."
            )


def _safe_label(text: str) -> str:
    """A seed is any text, and may come from a stranger's code: it must not steer the path.

    A checksum keeps apart the seeds that differ only in what is taken out.
    """
    plain = re.sub(r"[^\w-]+", "_", text)
    return text if plain == text != "" else f"{plain}-{zlib.crc32(text.encode()):08x}"
