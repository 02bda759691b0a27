"""Regenerates the docs' pictures and the recipe reference. Name parts to redo only those."""

import sys
import tempfile
from pathlib import Path
from typing import Any, get_args

from godot_pairs import godot_pictures
from godot_project import FORWARD_PLUS
from pages import make_files_for, show
from pictures import SKY, enlarged, in_rows, opened, save_rows, still
from PIL import Image, ImageOps
from reference import write_reference
from studios import open_page, press, running_studio, settled, with_thumbnails

import seedscape as ss
from seedscape.media.charts.inks import INKS
from seedscape.media.models.lods import DETAILS
from seedscape.media.models.styles import STYLES
from seedscape.options import Hour
from seedscape.outputs.stills import chromium
from seedscape.recipes.culture import USUAL_CULTURES
from seedscape.recipes.fields import SEASONS

PLANTS = [
    name
    for kinds in ("tree", "flower", "rock", "bed")
    for name, kind in ss.presets().items()
    if kind == kinds
]
HARBOURS = {  # each one's biome, shore and seed
    "norse": ("boreal", "fjord", 1),
    "arabian": ("desert", "spit", 2),
    "japanese": ("temperate", "cove", 3),
    "greek": ("savanna", "cliffs", 4),
    "swahili": ("tropical", "river-mouth", 5),
    "english": ("temperate", "cliffs", 6),
    "polynesian": ("tropical", "island", 7),
    "iberian": ("temperate", "cove", 8),
}
LEAD_SHOT = 25
TREE_FIELDS = {
    "trunk.bare": ("oak", 0.1, 0.25, 0.45),
    "trunk.girth": ("oak", 0.04, 0.1, 0.2),
    "trunk.lean": ("maple", 0, 0.15, 0.35),
    "limbs.forks": ("acacia", 2, 4, 9),
    "limbs.spread": ("scrub-willow", 15, 50, 85),
    "limbs.droop": ("bougainvillea", 0.1, 0.5, 1),
    "limbs.crook": ("acacia", 0, 0.5, 1),
    "limbs.levels": ("jacaranda", 2, 3, 4),
    "limbs.tiers": ("vine-maple", 0, 3, 6),
    "crown.shape": ("maple", "cone", "column", "vase"),
    "crown.width": ("oak", 0.6, 1.1, 1.8),
    "crown.irregular": ("maple", 0, 0.5, 1),
    "leaves.count": ("oak", 20, 70, 240),
    "leaves.clump_size": ("oak", 0.1, 0.18, 0.32),
    "leaves.clump_aspect": ("jacaranda", 0.6, 1.4, 3.5),
    "leaves.density": ("oak", 0.05, 0.45, 1),
    "leaves.curtains": ("willow", 0.2, 0.6, 1),
    "leaves.mix": ("maple", "random", "patches", "tips"),
    "leaves.jitter": ("oak", 0, 0.5, 1),
    "blossom.cover": ("blossom", 0.2, 0.6, 1),
}
FLOWER_FIELDS = {
    "stems.count": ("daisy", 1, 5, 12),
    "stems.spread": ("tulip", 2, 20, 45),
    "leaves.climb": ("rose", 0, 0.4, 0.9),
    "leaves.curl": ("grass-tuft", 10, 80, 160),
    "bloom.rings.0.count": ("daisy", 5, 10, 24),
    "bloom.rings.0.openness": ("daisy", 25, 70, 115),
    "bloom.rings.0.curl": ("daisy", -90, 0, 90),
    "bloom.rings.0.width": ("daisy", 0.12, 0.35, 0.8),
    "bloom.arrangement": ("daisy", "single", "spike", "cluster"),
    "bloom.mix": ("water-lily", "alternate", "ring", "tipped"),
}


def lead() -> None:
    """A level in Godot, a top-down level, and harbours of three cultures. It needs Godot."""
    page = Image.new("RGB", (1920, 1128), SKY)
    model = ss.model(harbour("iberian") | {"viewpoint": {"shot": LEAD_SHOT}}, playable=True)
    page.paste(godot_pictures(model, ["scene"], "1020x764", FORWARD_PLUS)[0], (0, 0))
    farm = enlarged(ss.paint("farm", view="top-down"), 1)
    page.paste(farm.crop((100, 0, 996, 764)), (1024, 0))
    for column, culture in enumerate(("norse", "japanese", "greek")):
        page.paste(enlarged(ss.paint(harbour(culture), width=636), 1), (642 * column, 768))
    save_rows("lead.jpg", [[("", page.convert("RGBA"))]])


def levels() -> None:
    farms = (ss.paint("farm", view="top-down", season=each) for each in ("autumn", "winter"))
    save_rows("levels.png", [[("", enlarged(farm, 1)) for farm in farms]])
    world = ss.grow("archipelago", seed=3, set={"land.cells": 128})
    save_rows("overworld.png", [[("", enlarged(ss.paint(world), 1).crop((300, 400, 1580, 1120)))]])


def backdrops() -> None:
    looks = [("gravel-river", season, "noon") for season in ("summer", "autumn", "winter")]
    looks += [
        ("valley", "spring", "noon"),
        ("savanna", "summer", "golden"),
        ("valley", "winter", "dawn"),
        ("oasis", "summer", "dusk"),
        ("tarn", "summer", "noon"),
        ("bayou", "summer", "night"),
    ]
    pictures = (
        ("", enlarged(ss.paint(name, season=season, hour=hour), 1)) for name, season, hour in looks
    )
    save_rows("backdrops.png", in_rows(pictures, 3))
    world = ss.grow("continents", seed=3, set={"land.cells": 256})
    site = ss.grow(ss.visit(world, world.ports[0].name))
    pair = opened(ss.model(site).still(960, 540, "scene")), enlarged(ss.paint(site, height=270))
    save_rows("visit.jpg", [[("", each) for each in pair]])


def models() -> None:
    save_rows("species.jpg", in_rows(((name, still(ss.model(name))) for name in PLANTS), 6))
    for name, options, key in (
        ("styles", STYLES, "style"),
        ("details", DETAILS, "detail"),
        ("seasons", SEASONS, "season"),
    ):
        plants = (
            ("oak", "pine", "blossom") if name != "seasons" else ("fruit-tree", "dogwood", "maple")
        )
        save_rows(
            f"{name}.jpg",
            (
                [(each, still(ss.model(plant, **{key: each}), 280)) for each in options]
                for plant in plants
            ),
        )
    surprises = (
        (f"{kind} {seed}", still(ss.model(ss.surprise(kind, seed=seed)), 240))
        for kind in ("tree", "flower")
        for seed in range(1, 13)
    )
    save_rows("surprises.jpg", in_rows(surprises, 6))


def fields() -> None:
    for kind, shown in (("tree", TREE_FIELDS), ("flower", FLOWER_FIELDS)):
        pictures = (
            (f"{field} = {value}", still(ss.model(preset, set={field: value}), 240))
            for field, (preset, *values) in shown.items()
            for value in values
        )
        save_rows(f"{kind}-fields.jpg", in_rows(pictures, 6))


def sites() -> None:
    names = [name for name, kind in ss.presets().items() if kind == "site"]
    pictures = ((name, opened(ss.model(name).still(640, 400, "scene"))) for name in names)
    save_rows("sites.jpg", in_rows(pictures, 3))
    farm = ss.grow(Path(__file__).parent.parent / "examples/farm.toml")
    night = ss.paint(farm.recipe, season="winter", hour="night")
    pair = opened(ss.model(farm).still(640, 360, "scene")), enlarged(night, 1)
    save_rows("farm.jpg", [[("", each) for each in pair]])
    save_rows("plan.jpg", [[("", opened(ss.chart("valley").encode(".png")).reduce(2))]])


def towns() -> None:
    rows = (
        [("", enlarged(ss.paint(f"{culture}-{part}", height=height))) for culture in USUAL_CULTURES]
        for part, height in (("cottage", 56), ("house", 64), ("landmark", 96), ("ship", 72))
    )
    save_rows("buildings.png", rows, gap=8)
    pictures = (
        (culture, enlarged(ss.paint(harbour(culture), height=270), 1)) for culture in HARBOURS
    )
    save_rows("harbours.png", in_rows(pictures, 4))


def harbour(culture: str) -> dict[str, Any]:
    biome, shore, seed = HARBOURS[culture]
    land, town = {"form": "coast", "shore": shore, "size": 420}, {"culture": culture, "houses": 60}
    return {"kind": "site", "seed": seed, "biome": biome, "land": land, "towns": [town]}


def worlds() -> None:
    world = ss.grow("continents", seed=3)
    looks = (ss.chart(world, style=look) for look in INKS)
    save_rows("worlds.jpg", [[("", _smaller(chart)) for chart in looks]])
    settled = (
        ss.chart(
            "archipelago",
            seed=3,
            show="zones,tracks",
            hide="routes,roads,towns,names,realms",
            set={"ports.method": method, "name": method.title()},
        )
        for method in ("drift", "survey")
    )
    save_rows("ports.jpg", [[("", _smaller(chart)) for chart in settled]])


def studio() -> None:
    wide, narrow = [], []
    with running_studio() as running, chromium() as browser:
        page = open_page(browser, running.address, 1440, 900)
        page.get_by_label("Plant detail").select_option("high")
        for tab, name in (("Designs", "plants"), ("Sites", "sites"), ("Worlds", "worlds")):
            with_thumbnails(settled(press(settled(page), tab)))
            if tab == "Worlds":
                page.get_by_label("Find").select_option(index=9)
            for pictures, width, height in ((narrow, 390, 844), (wide, 1440, 900)):
                page.set_viewport_size({"width": width, "height": height})
                page.wait_for_timeout(1000)
                pictures.append(("", opened(page.screenshot())))
            save_rows(f"studio-{name}.jpg", [wide[-1:]])
    save_rows("studio-phone.jpg", [narrow], gap=24)


def engines() -> None:
    pictures = []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for name, ready in (("forest.html", "window.renderer"), ("seasons.html", "window.meadow")):
            make_files_for(name, Path(folder))
            page = browser.new_page(viewport={"width": 640, "height": 360})
            show(page, name, Path(folder))
            page.wait_for_function(ready, timeout=120_000)
            pictures.append(("", opened(page.screenshot(timeout=120_000))))
            page.close()
    save_rows("engines.jpg", [pictures])


def _smaller(chart: Any) -> Any:
    return ImageOps.scale(opened(chart.encode(".png")), 0.6)


def sprites() -> None:
    def seasons(name: str) -> list:
        height = 48 if name in ("dwarf-willow", "water-lily", "hedge", "flower-bed") else 96
        return [
            (f"{name}, {season}", enlarged(ss.paint(name, season=season, height=height)))
            for season in SEASONS
        ]

    save_rows("sprite-seasons.png", map(seasons, PLANTS), gap=24)
    rows = []
    for name, states in (("oak", ("dead", "stump", "log")), ("spruce", ("dead",)), ("maize", ())):
        ages = (0.15, 0.4, 0.7, 1)
        stages = ss.stages(ss.paint(name, height=112), ages=ages, states=states)
        rows.append(list(zip([*map(str, ages), *states], map(enlarged, stages), strict=True)))
    snowy = {"season": "winter", "set": {"snow": 0.7}}
    for name, height in (("spruce", 112), ("oak", 112), ("boulder", 32)):
        rows[-1].append(("snow", enlarged(ss.paint(name, height=height, **snowy))))
    save_rows("stages.png", rows, gap=24)
    sizes = (16, 24, 32, 48, 64, 128, 256)
    kinds = (("oak", "painted"), ("pine", "crisp"))
    save_rows(
        "sprite-sizes.png",
        (
            [(str(size), enlarged(ss.paint(name, height=size, style=style))) for size in sizes]
            for name, style in kinds
        ),
        gap=16,
    )
    palette = ["#1d2b2f", "#3f4a3c", "#4f7a4a", "#8fae5d", "#e3e1a0", "#7a5240", "#b98a5e"]
    looks = {
        "crisp": {"style": "crisp"},
        "outline": {"style": "crisp", "outline": True},
        "ground, shadow": {"ground": True, "shadow": True},
        "palette": {"palette": palette},
        "band 2": {"band": 2},
    }
    groups = (looks, {hour: {"hour": hour} for hour in get_args(Hour)})
    save_rows(
        "sprite-looks.png",
        (
            [(name, enlarged(ss.paint("oak", seed=7, **row[name]))) for name in row]
            for row in groups
        ),
        gap=8,
    )
    cherry = ss.grow("blossom", seed=3)
    save_rows(
        "model-and-sprite.png",
        [[("model", still(ss.model(cherry), 420)), ("paint", enlarged(ss.paint(cherry), 3))]],
        gap=12,
    )


PARTS = {
    part.__name__: part
    for part in (
        lead,
        models,
        fields,
        sites,
        backdrops,
        towns,
        levels,
        worlds,
        sprites,
        studio,
        engines,
        write_reference,
    )
}
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
