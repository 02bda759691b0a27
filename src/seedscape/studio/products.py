"""The export dialog's menu: what a user wants, and the verb, formats and options that make it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from seedscape.options import KINDS_OF, LANDS, SPECIMENS, Declared, declared
from seedscape.options import OPTIONS_OF as VERB_OPTIONS
from seedscape.outputs.exporters import EXPORTERS, carriers

OPTIONS_OF = VERB_OPTIONS | {"sheet": VERB_OPTIONS["paint"]}
EXPORT_KINDS = KINDS_OF | {"sheet": SPECIMENS}
SITE, WORLD, MODELLED = ("site",), ("world",), KINDS_OF["model"]
TOP_DOWN = {"view": "top-down"}
OF_SHEETS = "seasons ages states count frames headings view height tile"
OF_SPRITES, OF_LEVELS = "view height tile frames", "tile metres seasons playable"
OF_MAPS = "title crop paper width style lettering show hex_columns"


class Product(NamedTuple):
    """Lists of names have spaces between them."""

    title: str
    kinds: tuple[str, ...]
    verb: str
    suffixes: str
    about: str
    main: str = ""  # the options that are in sight, with any of `exports.Variants`
    starts: Mapping[str, Any] = {}  # where they differ from the verb's defaults
    fixed: Mapping[str, Any] = {}
    without: str = ""
    ending: str = ""  # of its usual file name, where another product's would be the same


UNZIP = "It is one folder. Unzip that anywhere in your Godot 4 project"
IN_GODOT = f"{UNZIP}, and open the .tscn."
AS_PROJECT = (
    "It is one folder, which is a Godot 4 project of its own: unzip it outside yours, import its"
    " project.godot, and press F5. For a scene to use in your own project, untick Playable."
)
IN_TILED = "Unzip it, and open the .tmj in Tiled. Phaser reads it too."
WALKABLE = {"playable": True}

# fmt: off
PURPOSES = {
    "For Godot": (
        Product("3D scene", SITE, "model", ".tscn", IN_GODOT, "playable style detail hour",
                WALKABLE),
        Product("3D scene", SPECIMENS, "model", ".tscn", IN_GODOT, "style detail collider"),
        Product("Top-down level", SITE, "paint", ".tscn", IN_GODOT, OF_LEVELS, WALKABLE, TOP_DOWN,
                "layers frames", "-level"),
        Product("Overworld", WORLD, "paint", ".tscn", IN_GODOT, OF_LEVELS, WALKABLE, TOP_DOWN,
                "layers frames"),
        Product("Parallax backdrop", SITE, "paint", ".tscn .tres", IN_GODOT,
                "view height width hour frames layers", {"layers": True}, ending="-backdrop"),
        Product("Sprite scene", SPECIMENS, "paint", ".tscn .tres", IN_GODOT, OF_SPRITES),
        Product("Sprite frames", SPECIMENS, "sheet", ".tres",
                f"{UNZIP}, and give the .tres to an AnimatedSprite2D.",
                OF_SHEETS),
    ),
    "For Tiled": (
        Product("Tile map", LANDS, "paint", ".tmj", IN_TILED, OF_LEVELS, {}, TOP_DOWN,
                "layers frames"),
        Product("Biome grid", WORLD, "grow", ".tmj", "One plain tile for each of the map's cells."),
    ),
    "Print": (
        Product("Pages", LANDS, "chart", ".pdf",
                "It fills one page. For a poster, give a width, and it takes several pages.",
                OF_MAPS, {"paper": "a4"}),
        Product("Map picture", LANDS, "chart", ".png .svg",
                "One picture, for a screen, a poster or a drawing program.", OF_MAPS),
    ),
    "Pixel art": (
        Product("Sprite sheet", SPECIMENS, "sheet", ".json .png",
                "Each season, age, state and sibling in one picture. The .json says where they lie,"
                " and comes with its .png.", OF_SHEETS),
        Product("Sprite", SPECIMENS, "paint", ".png .json", "One picture, with a clear background.",
                "view height tile outline shadow"),
        Product("Wind loop", SPECIMENS, "paint", ".gif", "It sways in the wind, without a seam.",
                OF_SPRITES, {"frames": 8}),
        Product("Backdrop", SITE, "paint", ".png .json .gif",
                "The site from the ground. Paint this view sets its camera.",
                "view height width hour frames"),
        Product("Top-down picture", LANDS, "paint", ".png .gif .json",
                "The whole tile map as one picture.", "tile metres", {}, TOP_DOWN, "layers"),
    ),
    "3D": (
        Product("3D model", MODELLED, "model", ".glb", "For Blender, three.js and any engine that"
                " reads glTF.", "style detail collider lods"),
        Product("Web page", MODELLED, "model", ".html", "One file that shows it in any browser,"
                " with no network.", "style view hour"),
        Product("3D picture", MODELLED, "model", ".png", "A still of the model.",
                "style detail view hour"),
    ),
    "Data": (
        Product("Heightmap", LANDS, "grow", ".png .r16 .raw",
                "16-bit heights for an engine's terrain.", "engine masks"),
        Product("Records", LANDS, "grow", ".json .geojson .npz",
                "Its places, rivers and ways as JSON, or its grids as NumPy arrays."),
    ),
}
# fmt: on


def page_options(verb: str) -> dict[str, Declared]:
    """The options that the page may set. None names a file, since that could be any on the disk."""
    options = declared(OPTIONS_OF[verb])
    return {name: each for name, each in options.items() if each.option.metavar != "FILE"}


def products_for(kind: str) -> list[dict[str, Any]]:
    """A format that no product names is offered under "Other", so none is out of reach."""
    listed = [
        _described(purpose, each, kind)
        for purpose, products in PURPOSES.items()
        for each in products
        if kind in each.kinds
    ]
    named = {(each["verb"], suffix) for each in listed for suffix in each["formats"]}
    # Godot's SpriteFrames would hold a world as one vast picture.
    named |= {("paint", ".tres")}
    return listed + [
        _described("Other", Product(f"{verb} {suffix}", (kind,), verb, suffix, ""), kind)
        for verb, kinds in EXPORT_KINDS.items()
        for suffix, exporter in EXPORTERS[verb].items()
        if kind in kinds and _allows(exporter.kinds, kind) and (verb, suffix) not in named
    ]


def _described(purpose: str, product: Product, kind: str) -> dict[str, Any]:
    """`formats` has the options that each suffix can hold."""
    verb, names = product.verb, list(_options_of(product, kind))
    return {
        "purpose": purpose,
        "title": product.title,
        "about": product.about,
        "aboutPlayable": AS_PROJECT,
        "ending": product.ending,
        "verb": verb,
        "main": product.main.split(),
        "starts": dict(product.starts),
        "fixed": dict(product.fixed),
        "formats": {
            suffix: [name for name in names if _allows(carriers(verb, name), suffix)]
            for suffix in product.suffixes.split()
            if _allows(EXPORTERS[verb][suffix].kinds, kind)
        },
    }


def _options_of(product: Product, kind: str) -> Iterator[str]:
    without = {*product.without.split(), *product.fixed}
    if kind == "world":
        without.add("metres")  # Its cells set the size of its tiles.
    for name, each in page_options(product.verb).items():
        if _allows(each.option.kinds, kind) and name not in without:
            yield name


def _allows(allowed: Collection[str], word: str) -> bool:
    """An empty list allows all."""
    return not allowed or word in allowed
