"""Changes a recipe's fields one at a time, and says which do nothing in silence."""

from msgspec import inspect

import seedscape as ss
from seedscape.recipes.fields import Record
from seedscape.recipes.schema import bare, fields_of

GOOD = ("changes", "is said to be idle", "is refused")


def paths_in(value, path=()):
    """Each field's path, type and value, with those of each list's first entry."""
    for name, field in fields_of(type(value)).items():
        inner = getattr(value, name)
        if isinstance(inner, Record):
            yield from paths_in(inner, (*path, name))
        elif not isinstance(inner, dict):
            yield ".".join((*path, name)), field.type, inner
            if isinstance(inner, tuple) and inner and isinstance(inner[0], Record):
                yield from paths_in(inner[0], (*path, name, "0"))


def other_values(declared, value):
    """A few that differ from this one, near ones first."""
    match bare(declared):
        case inspect.BoolType():
            others = [not value]
        case inspect.LiteralType(values=words):
            others = words
        case inspect.IntType(ge=least, le=most):
            others = [max(value // 2, least), min(value * 2 + 1, most), min(value + 40, most)]
        case inspect.FloatType(ge=least, le=most):
            far = [least, most] if most - least <= 20_000 else [min(value + 30, most), least]
            others = [max(value * 0.6, least), min(abs(value) * 1.5 + 0.3, most), *far]
        case inspect.StrType(pattern=None) | inspect.UnionType():
            others = ["pine", "hedge", "flower-bed", 1]
        case inspect.StrType():
            others = ["#3050e0"]
        case inspect.TupleType():
            others = [[value[0] + east, value[1] + south] for east, south in ((9, 5), (-4, -7))]
        case inspect.VarTupleType(item_type=item, min_length=least) if value:
            others = [value[:-1]] if len(value) > least else []
            if not isinstance(value[0], Record):
                others += [(each, *value[1:]) for each in other_values(item, value[0])]
            else:
                others += [value * 2]
        case inspect.VarTupleType(item_type=item):
            others = [[each] for each in first_entries(bare(item))]
    return [each for each in others if each != value]


def first_entries(declared):
    match declared:
        case inspect.StructType(cls=record):
            return [] if any(each.required for each in fields_of(record).values()) else [{}]
        case inspect.TupleType():
            return [[1, 1]]
    return other_values(declared, "")


class Trial:
    """A recipe, and each of the ways to look at what it grows, cheapest first."""

    def __init__(self, recipe, looks):
        self.recipe, self.looks, self.before = recipe, looks, {}
        with ss.notices() as self.usual:
            ss.grow(recipe)

    def differs(self, changed):
        for look in self.looks:
            if look not in self.before:
                self.before[look] = look(self.recipe)
            if look(changed) != self.before[look]:
                return True
        return False

    def verdict(self, path, values):
        """One of GOOD, or what is wrong."""
        verdict = "does nothing, in silence"
        for value in values:
            try:
                with ss.notices() as on_loading:
                    changed = ss.load(self.recipe, set={path: value})
                with ss.notices() as on_growing:
                    differs = self.differs(changed)
            except ss.SeedscapeError:
                verdict = "is refused"
                continue
            if any("nothing here" in each for each in on_loading):
                return "is wrongly said to be idle" if differs else "is said to be idle"
            if differs or set(on_growing) - set(self.usual):
                return "changes"
        return verdict

    def faults(self, fields=None):
        """Among these of `paths_in`, or among all the recipe's."""
        verdicts = {
            path: self.verdict(path, values)
            for path, declared, value in fields or paths_in(self.recipe)
            if (values := other_values(declared, value))
        }
        assert sum(each == "changes" for each in verdicts.values()) > len(verdicts) / 4
        return {path: verdict for path, verdict in verdicts.items() if verdict not in GOOD}
