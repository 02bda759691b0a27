"""A pin is an edit: it changes its own port, and what lies near it."""

import numpy as np
import pytest
from pin_rules import check_renaming, pinned, varied_world
from world_rules import assert_ports_are_sound, steps_between

import seedscape as ss
from seedscape.growth.worlds.seas import find_seas

FEW = {"ports.factions": 4, "ports.first_wave": 8}


@pytest.fixture(scope="module")
def world():
    return varied_world(1, 160, **FEW)


def coast_of(world, least, most=999):
    """Cells of the coast whose nearest port is so many steps away."""
    cells = np.argwhere(find_seas(np.where(world.sea, -1, 1), world.recipe.wrap).coast)[:, ::-1]
    gaps = steps_between(cells[:, None], [port.cell for port in world.ports], world).sum(-1).min(1)
    return [tuple(cell) for cell in cells[(gaps >= least) & (gaps <= most)].tolist()]


def unpriced(ports):
    return [port[:-1] for port in ports]


def ways_of(world):
    """Each route and road, by the names of its ends."""
    names = [place.name for place in world.ports + world.towns]
    return {
        (names[way.start], names[way.end]): way.cells.tolist() for way in world.routes + world.roads
    }


@pytest.mark.parametrize("number", [0, 3, 5, 6, 9, 10, 12, 15])
def test_pinning_or_renaming_a_port_where_it_stands_changes_nothing_else(number):
    world = varied_world(number, 96, **FEW)
    check_renaming(world, range(len(world.ports)), renames=False)
    check_renaming(world, [number * 7 % len(world.ports)])


def test_a_renamed_port_keeps_its_harbour(world):
    assert ss.visit(check_renaming(world, [5]), "Home 5") == ss.visit(world, world.ports[5])


@pytest.mark.parametrize("number", [0, 2, 5, 11])
@pytest.mark.parametrize("moves", [False, True])
@pytest.mark.filterwarnings("ignore:ports. the drifting")
def test_a_moved_or_added_port_changes_only_its_surroundings(number, moves):
    world = varied_world(number, 160, **FEW)
    free, old = coast_of(world, world.zone + 1), world.ports[number]
    cell = free[len(free) // 2]
    edited = pinned(world, {"cell": cell, "replaces": old.name.upper() if moves else ""})
    assert_ports_are_sound(edited)
    expected = list(world.ports)
    if moves:
        expected[number] = old._replace(cell=cell)
    else:
        expected.append(edited.ports[-1]._replace(cell=cell))
        assert len(expected[-1].goods) == 2 and expected[-1].population >= 400
        assert world.realm[cell[::-1]] in (-1, expected[-1].faction)
    assert unpriced(edited.ports) == unpriced(expected) and edited.zone == world.zone
    for before, after in zip(world.towns, edited.towns, strict=True):
        assert after == before._replace(faction=edited.realm[before.cell[::-1]])
        assert after.faction >= 0

    before, after = ways_of(world), ways_of(edited)
    assert all(after[ends] == way for ends, way in before.items() if old.name not in ends)
    touched = [cell, old.cell] if moves else [cell]
    for ends in after.keys() - before.keys():
        gaps = steps_between(np.array(after[ends])[:, None], touched, world)
        assert gaps.max(-1).min() < 32
    changed = np.argwhere(edited.realm != world.realm)[:, None, ::-1]
    assert steps_between(changed, touched, world).max(-1).min(1).max(initial=0) <= 48


def test_a_second_added_port_leaves_the_first_as_it_was(world):
    first, second = ({"cell": cell} for cell in coast_of(world, 3)[:2])
    alone, among = pinned(world, first).ports[-1], pinned(world, second, first).ports[-1]
    assert alone[:-1] == among[:-1]


def test_a_pin_changes_sides_only_when_it_says_so(world):
    port = world.ports[9]
    assert port.faction == 1
    for faction, expected in ((0, 0), (world.factions[2].name.lower(), 2), ("", 1)):
        edited = pinned(world, {"cell": port.cell, "faction": faction})
        assert edited.ports[9] == port._replace(faction=expected)
        assert edited.realm[port.cell[::-1]] == expected
        assert edited.ports[:9] + edited.ports[10:] == world.ports[:9] + world.ports[10:]


@pytest.mark.parametrize("kind", ["ports", "towns"])
def test_a_made_up_name_gives_way_to_a_pin_s(kind, world):
    name = getattr(world, kind)[2].name
    with pytest.warns(ss.SeedscapeWarning, match=f"a pin is named '{name}'"):
        edited = pinned(world, {"cell": world.ports[7].cell, "name": name.upper()})
    assert edited.port(name).cell == world.ports[7].cell
    places = zip(world.ports + world.towns, edited.ports + edited.towns, strict=True)
    assert sum(before != after for before, after in places) == 2
    assert_ports_are_sound(edited)


def test_two_ports_can_swap_names_or_places(world):
    one, other = world.ports[:2]
    names = pinned(
        world, {"cell": one.cell, "name": other.name}, {"cell": other.cell, "name": one.name}
    )
    assert names.ports[:2] == (one._replace(name=other.name), other._replace(name=one.name))
    places = pinned(
        world,
        {"cell": one.cell, "replaces": other.name},
        {"cell": other.cell, "replaces": one.name},
    )
    assert [port.cell for port in places.ports[:2]] == [other.cell, one.cell]
    assert_ports_are_sound(places)


def test_a_pin_with_a_port_s_name_on_free_coast_moves_that_port(world):
    port, cell = world.ports[4], coast_of(world, 2)[0]
    edited = pinned(world, {"cell": cell, "name": port.name})
    assert edited.pins == ((4, port.name),) and edited.ports[4].cell == cell


def test_a_pin_where_a_moved_port_stood_adds_one(world):
    port, cell = world.ports[4], coast_of(world, 2)[0]
    edited = pinned(world, {"cell": cell, "replaces": port.name}, {"cell": port.cell})
    assert edited.pins == ((4, port.name), (len(world.ports), ""))
    assert (edited.ports[4].cell, edited.ports[-1].cell) == (cell, port.cell)


def test_a_port_makes_way_for_one_moved_onto_its_cell(world):
    mover, ousted = world.ports[0], world.ports[20]
    with pytest.warns(ss.SeedscapeWarning, match=f"where '{ousted.name}' stood"):
        edited = pinned(world, {"cell": ousted.cell, "replaces": mover.name})
    assert edited.port(mover).cell == ousted.cell and edited.zone == world.zone
    assert_ports_are_sound(edited)


def test_a_pin_in_another_port_s_zone_narrows_the_zone(world):
    assert pinned(world, {"cell": coast_of(world, 2, 2)[0]}).zone == 1 < world.zone
    zoned = ss.grow(world, set={"ports.zone": 3})
    with pytest.warns(ss.SeedscapeWarning, match="ports.zone is 3.*the world's zone is 1"):
        edited = pinned(zoned, {"cell": coast_of(zoned, 2, 2)[0]})
    assert unpriced(edited.ports[:-1]) == unpriced(zoned.ports)


def test_a_pin_that_replaces_no_port_stays_put(world):
    cell = coast_of(world, 3)[0]
    with pytest.warns(ss.SeedscapeWarning, match="has no port 'Atlantis'"):
        edited = pinned(world, {"cell": cell, "name": "Home", "replaces": "Atlantis"})
    assert edited.port("Home").cell == cell and len(edited.ports) == len(world.ports) + 1


@pytest.mark.parametrize("method", ["drift", "survey"])
@pytest.mark.filterwarnings("ignore::seedscape.SeedscapeWarning")
def test_pinned_ports_stay_while_the_rest_is_regrown(method, world):
    pins = [
        {"cell": world.ports[3].cell, "name": "Mine", "faction": 2},
        {"cell": world.ports[40].cell, "name": "Yours", "faction": 1, "replaces": "Mitsu"},
        {"cell": world.ports[9].cell, "name": "Ours", "replaces": world.ports[9].name},
    ]
    grown = [
        pinned(world, *pins, **{"ports.seed": seed, "ports.method": method}) for seed in (1, 2)
    ]
    for each in grown:
        assert [each.port(pin["name"]).cell for pin in pins] == [pin["cell"] for pin in pins]
        assert (each.port("Mine").faction, each.port("Yours").faction) == (2, 1)
        assert_ports_are_sound(each)
    assert grown[0].ports != grown[1].ports


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ({"name": "A"}, {"name": "A"}, r"1\.name: 'A' is ports\.pinned\.0's name too"),
        ({"replaces": "a"}, {"replaces": "A"}, r"1\.replaces: ports\.pinned\.0 replaces 'A' too"),
        ({}, {"faction": 4}, "must be from 0 to 3, or one of"),
        ({}, {"faction": "Nobody"}, "must be from 0 to 3, or one of"),
    ],
)
def test_pins_that_cannot_be_are_refused(first, second, message, world):
    with pytest.raises(ss.SeedscapeError, match=message):
        pinned(world, first | {"cell": world.ports[0].cell}, second | {"cell": world.ports[1].cell})
