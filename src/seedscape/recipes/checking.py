"""Holds plain data to the field declarations: refuses a file's faults, cleans a stranger's."""

import math
import os
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from seedscape.basics.chance import derive
from seedscape.basics.errors import SeedscapeError, choose, fold, quote, suggest
from seedscape.recipes.fields import LONGEST_DESIGN_NAME, SYNONYMS, Record
from seedscape.recipes.origins import names_a_file
from seedscape.recipes.schema import PREPARED_KEYS, allowed, bare, fields_of
from seedscape.recipes.typos import BACKSLASH_HINT, typing_hint

Table = dict[str, Any]

# These two keep any plant's share code short enough for a chat message.
DECIMALS, LONGEST_SEED = 6, 48
KEY_SYNONYMS = {"height": "relief", "color": "colour", "colors": "colours"}
NAME = inspect.StrType(min_length=1, max_length=100)
TYPED_COLOUR = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")
# Python spells a name's stray bytes as the surrogates that this leaves out.
NOT_IN_A_PATH = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udc7f\udd00-\udfff]")
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(value: object) -> Any:
    try:
        return msgspec.to_builtins(value, enc_hook=_plain_other)
    except (RecursionError, TypeError) as error:
        raise SeedscapeError(f"this cannot stand in a recipe: {error}.") from None


def _plain_other(value: Any) -> Any:
    """NumPy's numbers and arrays, and paths, as Python callers hand them over."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if not hasattr(value, "tolist"):
        raise SeedscapeError(f"{quote(value)} cannot stand in a recipe.")
    return value.tolist()


def field_name(key: str) -> str:
    return fold(key).replace("-", "_")


def join(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def folded_keys(table: Table, path: str) -> Table:
    """The table with its keys spelt as fields are."""
    folded: Table = {}
    for key, value in table.items():
        name = field_name(str(key))
        if name in folded:
            raise SeedscapeError(f"{quote(join(path, name))} is given twice.")
        folded[name] = value
    return folded


class Unquoted(str):
    """What was typed after `--set a=`. Only its field can tell if 1492 is a number or a name."""

    parsed: object

    def for_field(self, declared: inspect.Type) -> object:
        match declared, self.parsed:
            case inspect.UnionType(), int() if not isinstance(self.parsed, bool):
                return self.parsed
            case inspect.StrType() | inspect.UnionType(), _:
                return str(self)
        return self.parsed


class Checker:
    """Builds records from plain data. With `cleaning`, it mends faults and lists the changes."""

    def __init__(self, cleaning: bool = False) -> None:
        self.cleaning = cleaning
        self.changes: list[str] = []

    def record(self, record: type, table: Table, path: str = "", usual: Any = None) -> Any:
        """What the table leaves out comes from `usual`, or else from the record's defaults."""
        fields = fields_of(record)
        values = {}
        for name, value in folded_keys(table, path).items():
            try:
                if name not in fields:
                    hint = _key_hint(name, record, path)
                    raise SeedscapeError(f"{quote(join(path, name))} is not a known key.{hint}")
                field = fields[name]
                values[name] = self.value(field.type, value, join(path, name), field.default)
            except SeedscapeError:
                if not self.cleaning or (name in fields and fields[name].required):
                    raise
                self.changes.append(f"{quote(join(path, name))} was unusable, and is left out")
        for name, field in fields.items():
            if field.required and name not in values:
                raise SeedscapeError(f"{join(path, name)} is missing. {field.help}")
        return replace(usual, **values) if isinstance(usual, Record) else record(**values)

    def value(self, declared: inspect.Type, value: Any, path: str, usual: Any = None) -> Any:
        if isinstance(value, Unquoted):
            value = value.for_field(declared)
        match declared, value:
            case inspect.BoolType(), bool():
                return value
            case _, bool():
                pass
            case inspect.FloatType() | inspect.IntType(), int() | float():
                return self._number(declared, value, path)
            case inspect.LiteralType(values=words), str():
                word = SYNONYMS.get(fold(value), value)
                return choose(path, word, [str(choice) for choice in words])
            case inspect.StrType(), str():
                return _text(declared, value, path)
            case inspect.StrType(pattern=None), int():
                return _text(declared, str(value), path)
            case inspect.StructType(cls=record, tag=None), dict():
                return self.record(record, value, path, usual)
            case inspect.TupleType(item_types=items), list() | tuple() if len(items) == len(value):
                pairs = zip(items, value, strict=True)
                return tuple(self.value(bare(item), entry, path) for item, entry in pairs)
            case inspect.VarTupleType(item_type=item), list() | tuple():
                entries = enumerate(self._capped(declared, value, path))
                return tuple(self.value(bare(item), entry, f"{path}.{at}") for at, entry in entries)
            case inspect.DictType(value_type=item), dict():
                pairs = self._capped(declared, list(value.items()), path)
                named = {_text(NAME, name, path): entry for name, entry in pairs}
                return {name: self.value(item, named[name], join(path, name)) for name in named}
            case inspect.UnionType(types=(inspect.IntType(), text)), int() | str():
                # A seed is the same however it is typed: 7, "7" or " 7 ".
                seed = self.value(text, str(value), path)
                if WHOLE_NUMBER.fullmatch(seed):
                    return int(seed)
                return seed if len(seed.encode()) <= LONGEST_SEED else derive(seed, "long seed")
            case inspect.StructType() | inspect.UnionType(types=(inspect.StructType(), *_)), dict():
                choices = getattr(declared, "types", [declared])
                records = {str(each.tag): each.cls for each in choices}
                table = folded_keys(value, path)
                kind = choose(join(path, "kind"), table.pop("kind", None), records)
                return self.record(records[kind], table, path)
        raise _fault(declared, value, path)

    def _number(self, declared: Any, value: float, path: str) -> float:
        whole = isinstance(declared, inspect.IntType)
        if isinstance(value, float) and math.isnan(value):
            raise _fault(declared, value, path)
        mended = min(max(value, declared.ge), declared.le)
        mended = round(mended) if whole else float(mended)
        if mended != value:
            if not self.cleaning:
                raise _fault(declared, value, path)
            self.changes.append(f"{path} was {quote(value)}, and is now {mended}")
        return round(mended, DECIMALS)

    def _capped(self, declared: Any, entries: Any, path: str) -> Any:
        if len(entries) > declared.max_length and self.cleaning:
            self.changes.append(f"{path} is cut to {declared.max_length:,} entries")
        elif not declared.min_length <= len(entries) <= declared.max_length:
            raise SeedscapeError(f"{path} has {len(entries):,}, but must be {allowed(declared)}.")
        return entries[: declared.max_length]


def _key_hint(name: str, record: type, path: str) -> str:
    fields = fields_of(record)
    if KEY_SYNONYMS.get(name) in fields:
        return f" Did you mean {KEY_SYNONYMS[name]!r}?"
    for outer, field in fields.items():
        if isinstance(field.type, inspect.StructType) and name in fields_of(field.type.cls):
            return f" Did you mean {join(path, f'{outer}.{name}')!r}?"
    keys = [*fields, *PREPARED_KEYS.get(record, ())]
    return suggest(name, keys) or f" The keys here are {', '.join(keys)}."


def _text(declared: inspect.StrType, value: str, path: str) -> str:
    # A file's name must stay as its disk spells it.
    is_design = declared.max_length == LONGEST_DESIGN_NAME
    is_file = path == "land.heightmap" or (is_design and names_a_file(value))
    text = value.strip() if is_file else unicodedata.normalize("NFC", value.strip())
    if declared.pattern:
        if typed := TYPED_COLOUR.fullmatch(text.lower()):
            digits = typed[1]
            return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
    else:
        fits = (declared.min_length or 0) <= len(text) <= (declared.max_length or 0)
        if fits and not (NOT_IN_A_PATH if is_file else CONTROL_CHARACTER).search(text):
            return text
    if is_file and NOT_IN_A_PATH.search(value):
        raise SeedscapeError(f"{path} is {quote(value)}, which is no file's name.{BACKSLASH_HINT}")
    raise _fault(declared, value, path)


def _fault(declared: inspect.Type, value: object, path: str) -> SeedscapeError:
    hint = ""
    if isinstance(declared, inspect.FloatType | inspect.IntType) and isinstance(value, str):
        hint = typing_hint(value)
    elif isinstance(declared, inspect.TupleType) and isinstance(value, list) and len(value) > 2:
        hint = " Write a decimal with a point, as in 12.5."
    return SeedscapeError(f"{path} is {quote(value)}, but must be {allowed(declared)}.{hint}")
