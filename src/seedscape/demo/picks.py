"""What the demo chooses to show of its world."""

from collections import Counter

from seedscape.growth.plants.plant import Plant
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.worlds.records import GrownWorld, Port
from seedscape.growth.worlds.surroundings import river_near
from seedscape.recipes.goods import BIOMES

TREES, OTHER_PORTS = 4, 4


def fairest_port(world: GrownWorld) -> Port:
    """The largest of those with woods, and with a river if any has one."""

    def merits(port: Port) -> tuple[bool, bool, int]:
        is_wooded = BIOMES[world.biome[port.cell[::-1]]] == "forest"
        return is_wooded, bool(river_near(world, port.cell)), port.population

    return max(world.ports, key=merits)


def commonest_trees(site: GrownSite) -> dict[str, Plant]:
    """One of each, by its design's name, the broadest first. Not `pine.young` and the like."""
    plants = site.instances.layer("plants")
    trees = {
        plant.name: plant
        for plant in plants.assets
        if isinstance(plant, Plant) and plant.recipe.kind == "tree" and "." not in plant.name
    }
    counts = Counter(plants.per_instance(lambda plant: plant.name).tolist())
    names = sorted(trees, key=lambda name: -counts[name])[:TREES]
    return {name: trees[name] for name in sorted(names, key=lambda name: -trees[name].width)}


def other_ports(world: GrownWorld, home: Port) -> list[Port]:
    """The largest port of each of a few other factions."""
    by_size = sorted(world.ports, key=lambda port: port.population)
    largest = {port.faction: port for port in by_size if port.faction != home.faction}
    return list(largest.values())[:OTHER_PORTS]
