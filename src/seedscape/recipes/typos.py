"""Slips in typing a recipe whose cause a parser's own message does not name."""

import re

LONGEST_LINE = 1000
BACKSLASH_HINT = " In double quotes a backslash starts an escape: write a path with / instead."
HINTS = {
    r"\x00": " The file seems to be UTF-16. Save it as UTF-8.",
    r"\\": BACKSLASH_HINT,
    r"[\u2018-\u201e]": ' Use straight quotes ("), not curly ones.',
    r"(?:^|[=:])\s*-?\d+,\d": " Write a decimal with a point, as in 12.5, not a comma.",
    r"=\s*#[0-9a-fA-F]{3}": ' Put a colour in quotes, as in "#4f8f35".',
    r"(?:^|[=:])\s*-?[\d.]+\s*(?:[a-zA-Z]+\b|[°%])": " Write a number without its unit.",
    r"=\s*(?:True|False|TRUE|FALSE)\b": " Write true and false in small letters.",
    r"=\s*[^\W\d]": " Put text in quotes.",
}


def typing_hint(typed: str) -> str:
    """A sentence with a leading space about a line or value that was refused, or nothing."""
    found = (hint for pattern, hint in HINTS.items() if re.search(pattern, typed[:LONGEST_LINE]))
    return next(found, "")
