"""How a recipe field is declared: type, range, unit and help, once.

Checking, clamping, JSON Schema, saved comments and the reference page all read these.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct

from seedscape.basics.files import Destination

FORMAT = 1
LONGEST_DESIGN_NAME = 2000  # It may be a share code.
COLOUR_PATTERN = "^#[0-9a-f]{6}$"
# The unit of most lengths in a plant, so that one design serves at any size.
OF_HEIGHT = "of height"

Season = Literal["spring", "summer", "autumn", "winter"]
SEASONS: tuple[Season, ...] = get_args(Season)
SYNONYMS = {"fall": "autumn"}


def about(help_line: str) -> Meta:
    return Meta(description=help_line)


def number(least: float, most: float, help_line: str, unit: str = "") -> Meta:
    extra = {"unit": unit} if unit else None
    return Meta(ge=least, le=most, description=help_line, extra_json_schema=extra)


def fraction(help_line: str) -> Meta:
    return number(0, 1, help_line)


def several(least: int, most: int, help_line: str) -> Meta:
    """A list's length, or a text's."""
    return Meta(min_length=least, max_length=most, description=help_line)


Colour = Annotated[str, Meta(pattern=COLOUR_PATTERN)]
Colours = tuple[Colour, ...]
Place = tuple[Annotated[float, Meta(ge=-1e6, le=1e6)], Annotated[float, Meta(ge=-1e6, le=1e6)]]
SeedValue = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | Annotated[str, Meta(max_length=1000)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
DesignName = Annotated[
    str, several(1, LONGEST_DESIGN_NAME, "A preset, a file, a share code, or a name under designs.")
]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a recipe."""


class Recipe(Record, frozen=True, tag_field="kind"):
    """What every recipe has."""

    # Saving stands above the records, so the package hands it to them.
    saver: ClassVar[Callable[["Recipe", Sequence[Destination], bool, str | None], None]]

    seed: Annotated[SeedValue, about("A whole number or any text.")] = 1

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def save(self, *paths: Destination, force: bool = False, format: str | None = None) -> None:
        """Writes the whole recipe as `.toml` or `.json`. Only `force` overwrites a file."""
        Recipe.saver(self, paths, force, format)
