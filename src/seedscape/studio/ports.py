"""A world's ports, as the page names them: by their cells, which a new name does not change."""

from msgspec.structs import replace

from seedscape.basics.errors import SeedscapeError
from seedscape.growth.worlds.records import GrownWorld, Port
from seedscape.growth.worlds.seas import find_seas
from seedscape.growth.worlds.settling import nearest_cell
from seedscape.recipes.world import Pin


def port_on(world: GrownWorld, cell: tuple[int, int]) -> Port:
    for port in world.ports:
        if port.cell == cell:
            return port
    raise SeedscapeError("That port is no longer there. Pick it again on the map.")


def moved_pin(world: GrownWorld, port: Port, place: tuple[float, float]) -> Pin:
    """The pin that moves a port to the coast nearest `place`, in place of any that it has."""
    column, row = nearest_cell(find_seas(world.height, world.recipe.wrap).coast, place)
    for other in world.ports:
        if other.cell == (column, row) and other != port:
            raise SeedscapeError(f"{other.name} stands there. Press Move, and pick another place.")
    index = world.ports.index(port)
    for pin, outcome in zip(world.recipe.ports.pinned, world.pins, strict=True):
        if outcome.port == index:
            return replace(pin, cell=(column, row), replaces=outcome.replaces)
    return Pin((column, row), port.name, port.faction, replaces=port.name)
