"""An overworld's tiles, and its layers of them."""

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.basics.looks import SNOW
from seedscape.formats.levels import NO_TILE, TileLayer
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.cells import grown, opened, shifted, steps_from, tidied
from seedscape.media.pixels.levels.pieces import pieces_of
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.terrains import STYLES, add_ground
from seedscape.media.pixels.levels.tones import BASE, Paint
from seedscape.media.pixels.levels.water import add_deep_water, add_surf, add_water
from seedscape.media.pixels.levels.works import add_flat_bridges
from seedscape.media.pixels.overworld.grid import LAKE
from seedscape.media.pixels.overworld.plan import Plan
from seedscape.recipes.goods import BIOMES

# In the order of their claim on a palette.
GROUNDS = {
    "grass": "#72ad48",
    "water": "#3f9cc4",
    "sand": "#e8d294",
    "deep-water": "#2f82b5",
    "path": "#c9985c",
    "snow": SNOW,
    "dry-grass": "#b9b653",
    "undergrowth": "#4a8c45",
    "tundra": "#9db391",
    "gravel": "#a89878",
    "foam": "#dff2f8",
}
ROLES = {"grass": "fresh", "dry-grass": "olive"}  # in a palette, where it is not the ground's name
SOLIDS = {
    "bank": "#85603e",
    "timber": "#b07f4c",
    "fence": "#b07f4c",
    "stone": "#aaa59c",
    "rock": "#aaa59c",
}
VARIANTS = 4  # of each biome's tile in the layer "ground"
ROAD_INSET, RIVER_INSET = 4, 0.8  # pixels of the usual tile, on each side
LEAST_PATCH = 6  # tiles
DEEP_FROM = 2.6  # tiles from the shore
BEACH_WARMTH = 12  # degrees; warmer coasts have sand in their bays
SEAM = 6  # columns that are carried round a world that wraps


def paints_for(plan: Plan) -> dict[str, Paint]:
    solids = SOLIDS | {f"faction-{n}": each.colour for n, each in enumerate(plan.world.factions)}
    paints = {name: Paint(colour, role=ROLES.get(name, name)) for name, colour in GROUNDS.items()}
    return paints | {name: Paint(colour, is_ground=False) for name, colour in solids.items()}


def covers_of(plan: Plan) -> dict[str, Flags]:
    """What lies over the grass, from the bottom up. Each runs on under the water."""
    is_warm = plan.of(plan.world.temperature) > BEACH_WARMTH
    bays = grown(plan.sea) & is_warm & (plan.noise("bays", 9) > 0.2)
    covers = {
        "dry-grass": plan.is_country("savanna") | grown(plan.is_country("desert")),
        "undergrowth": plan.is_country("forest", "jungle", "taiga"),
        "tundra": plan.is_country("tundra") | grown(plan.is_country("ice")),
        "sand": plan.is_country("desert") | bays,
        "gravel": plan.biome == BIOMES.index("mountain"),
        "snow": plan.is_country("ice"),
    }
    columns = _columns(plan)
    covers = {
        name: tidied(own[:, columns], LEAST_PATCH)[:, SEAM:-SEAM] for name, own in covers.items()
    }
    # A town in the woods stands in a clearing, or it would be lost among the trees.
    covers["undergrowth"] = opened(covers["undergrowth"] & ~grown(plan.built), 2)
    return covers


def lay_ground(sheet: TileSheet, plan: Plan, covers: dict[str, Flags]) -> tuple[TileLayer, ...]:
    ground = _ground_layer(sheet, plan)
    for name in covers:
        add_ground(sheet, name, STYLES.get(name, STYLES["grass"]))
    add_ground(sheet, "path", STYLES["path"]._replace(inset=ROAD_INSET, wave=0.5, tufts=1))
    add_water(sheet, inset=RIVER_INSET)
    add_surf(sheet)
    add_deep_water(sheet)

    columns, draws, water = _columns(plan), plan.draws("variants"), plan.water
    bridges = plan.roads & water

    def layer(terrain: str, cells: Flags) -> TileLayer:
        laid = sheet.layer(terrain, cells[:, columns], draws[:, columns], bridges[:, columns])
        return laid._replace(tiles=laid.tiles[:, SEAM:-SEAM])

    def part(name: str, whole: TileLayer, cells: Flags) -> TileLayer:
        """Its tiles join those of another layer, as a river's do the sea's."""
        return TileLayer(name, np.where(cells, whole.tiles, NO_TILE))

    offshore = steps_from(~water[:, columns])
    deep = opened(offshore + plan.noise("deeps", 7)[:, columns] > DEEP_FROM, 2) & (offshore > 1.5)
    all_water = layer("water", water)
    return (
        ground,
        *(layer(name, cells) for name, cells in covers.items()),
        layer("path", plan.roads)._replace(name="roads"),
        part("water", all_water, ~plan.rivers),
        part("rivers", all_water, plan.rivers),
        part("shore", layer("surf", water), plan.sea & grown(~water)),
        layer("deep-water", deep[:, SEAM:-SEAM]),
        TileLayer("bridges", _bridge_tiles(sheet, plan.roads, bridges)),
        _places_layer(sheet, plan),
    )


def _columns(plan: Plan) -> Integers:
    """The map's, with a seam more on each side."""
    count = plan.biome.shape[1]
    columns = np.arange(-SEAM, count + SEAM)
    return columns % count if plan.world.recipe.wrap else columns.clip(0, count - 1)


def _ground_layer(sheet: TileSheet, plan: Plan) -> TileLayer:
    """It is the grass under all else, but each tile has the name of its biome."""
    style, stream = STYLES["grass"], Stream(0, "grass")
    turf = [sheet.shades["grass"][style.texture(sheet.side, n, stream)] for n in range(VARIANTS)]
    for index, name in enumerate(BIOMES):
        for variant, tile in enumerate(turf):
            is_open_water = index <= LAKE and variant
            sheet.add(
                name, np.full_like(tile, sheet.shades["water"][BASE]) if is_open_water else tile
            )
    marked = ((plan.draws("turf") - style.plain) / (1 - style.plain) * (VARIANTS - 1) + 1).clip(0)
    is_water = plan.biome <= LAKE
    is_offshore = ~grown(~is_water[:, _columns(plan)])[:, SEAM:-SEAM]
    variants = np.where(is_water, is_offshore, marked).astype(np.intp)
    return TileLayer("ground", plan.biome * VARIANTS + variants)


def _bridge_tiles(sheet: TileSheet, roads: Flags, bridges: Flags) -> Integers:
    east_west = shifted(roads, 1, 0) * 1 + shifted(roads, -1, 0)
    is_level = east_west > shifted(roads, 0, 1) * 1 + shifted(roads, 0, -1)
    return np.where(bridges, add_flat_bridges(sheet)[is_level * 1, pieces_of(bridges)], NO_TILE)


def _places_layer(sheet: TileSheet, plan: Plan) -> TileLayer:
    """Under each port and town, a round yard with a spot of its faction's colour."""
    across = np.arange(sheet.side) * 2 + 1 - sheet.side
    far = (across * across + across[:, None] * across[:, None]) / sheet.side**2
    sheet.end_row()
    yards = []
    for number in range(len(plan.world.factions)):
        shades = sheet.shades["path"][BASE], sheet.shades[f"faction-{number}"][BASE]
        yards.append(sheet.add("place", np.select([far < 0.2, far < 1], shades[::-1], EMPTY)))
    laid = np.full(plan.biome.shape, NO_TILE)
    for group in (plan.world.towns, plan.world.ports):
        for each in group:
            laid[each.cell[1] // plan.step, each.cell[0] // plan.step] = yards[each.faction]
    return TileLayer("places", laid)
