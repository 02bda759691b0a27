"""What a pin may change. Run it by itself to pin every port of 30 worlds where it stands."""

import json
import warnings

import numpy as np

import seedscape as ss

PRESETS = ("archipelago", "continents", "inland-sea", "classic")


def varied_world(number, cells, **settings):
    """Any 16 in a row have each preset, by each method, wrapped and not."""
    preset, method = PRESETS[number % 4], ("survey", "drift")[number // 4 % 2]
    settings |= {"land.cells": cells, "ports.method": method, "wrap": number // 8 % 2 == 1}
    with warnings.catch_warnings(action="ignore", category=ss.SeedscapeWarning):
        return ss.grow(preset, seed=100 + number, set=settings)


def pinned(world, *pins, **settings):
    return ss.grow(world, set={"ports.pinned": list(pins), **settings})


def check_renaming(world, indices, renames=True):
    """Pins those ports where they stand, and returns the pinned world."""
    names = {index: f"Home {index}" if renames else "" for index in indices}
    pins = [{"cell": world.ports[index].cell, "name": name} for index, name in names.items()]
    with warnings.catch_warnings():
        # A boat that fell short without pins does so with them.
        warnings.filterwarnings("ignore", "ports: the drifting", ss.SeedscapeWarning)
        edited = pinned(world, *pins)
    expected = json.loads(world.encode(".json"))
    for index, name in names.items():
        expected["ports"][index]["name"] = name or world.ports[index].name
    assert json.loads(edited.encode(".json")) == expected
    for name, grid in world.arrays().items():
        np.testing.assert_array_equal(edited.arrays()[name], grid, name)
    assert [pin.port for pin in edited.pins] == list(indices)
    return edited


if __name__ == "__main__":
    warnings.simplefilter("error")
    for number in range(30):
        world = varied_world(number, 256)
        everyone, one = range(len(world.ports)), number * 37 % len(world.ports)
        check_renaming(world, everyone, renames=False)
        check_renaming(world, everyone)
        edited = check_renaming(world, [one])
        for index in (one, one - 1):
            assert ss.visit(edited, edited.ports[index]) == ss.visit(world, world.ports[index])
        print(f"{number + 1}: {len(world.ports)} ports, nothing else changed", flush=True)
