"""The colours of a level's ground in each season, and the role of each in a palette."""

from seedscape.basics.colour import encode, from_oklch, mixed, to_hex, to_oklch
from seedscape.basics.looks import WATER
from seedscape.growth.sites.climate import is_snowy_winter
from seedscape.media.pixels.levels.climates import base_of, has_ferns, has_rank_ground, is_marshy
from seedscape.media.pixels.levels.covers import BARE
from seedscape.media.pixels.levels.tones import Paint
from seedscape.recipes.site import Site

# Each season's turn of the greens' hue in degrees, and their shifts of lightness and of chroma.
SEASONS: dict[str, tuple[float, float, float]] = {
    "spring": (3, 0.02, 1.08),
    "summer": (2, -0.015, 1.0),
    "autumn": (-17, 0.0, 0.82),
    "winter": (-16, 0.0, 0.6),
}
MILD = 0.4  # of their turns and fading, in a climate that never has snow
MARSH_TURN = -26  # of its water's hue
BOLDNESS = 1.15  # A game's ground is this much more colourful than a landscape's.
TIER_TURN, TIER_LIFT = -4, 0.036  # Each terrace is warmer and lighter than the last.
OLIVE_HUE, OLIVE_DRYNESS = 127, 0.5  # Turf that is yellower or drier than this is olive.
MOOR_HUE = 128  # In a land with snow, grass that is yellower than this all year is a moor's.
# A path would fade into olive, so it takes one of these turns, lifts and strengths.
LIGHT_PATH, DARK_PATH = (-12, 0.045, 1.25), (-6, -0.095, 1.15)
FERN_SHADE = 12, -0.14, 0.8  # the same, from a jungle's turf to its floor
RANK_SHADE, PEAT_SHADE = (3, -0.05, 1.06), (8, -0.1, 1.0)  # under tussocks, and under heath
DESERT_TURN, DESERT_LIFT = -8, -0.03  # of its lowest sand
WARM_ROCK, COOL_HUES = 0.05, (200, 340)  # the least chroma of sandstone; the hues of granite
# The specks that are strewn on grass: flowers, fallen leaves, and then dead stalks.
BLOSSOMS = {
    "spring": ("#fdf6f0", "#f5a8c8"),
    "summer": ("#fdf6f0", "#f7d84e"),
    "autumn": ("#e8923a", "#c8503a"),
    "winter": ("#b89a72", "#96785a"),
}
TIMBER, STONE, SOIL, SNOWCAP = "#b07f4c", "#aaa59c", "#7d5637", "#e4eefc"
LEE = "#ccdcf4"  # of a snowdrift
WAYS = ("water", "deep-water", "path")  # A walker must tell these from all else.


def stone_of(site: Site) -> str:
    """What its cliffs are of: "sandstone", "granite" or "earth"."""
    _, chroma, hue = to_oklch(site.ground.rock)
    if chroma > WARM_ROCK:
        return "sandstone"
    return "granite" if COOL_HUES[0] < hue < COOL_HUES[1] else "earth"


def paints_of(site: Site) -> dict[str, Paint]:
    """In the order of their claim on a palette."""
    base, grounds = base_of(site), _grounds(site)
    if is_snowy_winter(site):
        grounds |= _under_snow(grounds)
    paints = {name: grounds[name] for name in (base, *grounds)}
    for name, paint in paints.items():
        is_hidden = (
            name == "grass"
            or paint.role == paints[base].role
            or (is_snowy_winter(site) and name not in WAYS)
        )
        paints[name] = paint._replace(rivals=WAYS[:2] if is_hidden else (*WAYS, base))
    ground = paints[base]
    if paints["water"].role == "marsh-water":  # Murky water hides its depth.
        paints["deep-water"] = paints["deep-water"]._replace(rivals=(base,))
    for tier, name in enumerate(("upland", "highland"), 1):
        lift = TIER_LIFT * tier * (0.5 if is_snowy_winter(site) else 1)
        turn = TIER_TURN * tier * (-1 if base == "sand" else 1)
        paints[name] = ground._replace(colour=_changed(ground.colour, turn, lift, 1), twin_of=base)
    water, deep = paints["water"], paints["deep-water"]
    paints["channel"] = water._replace(
        colour=mixed(water.colour, deep.colour, 0.5), twin_of="water"
    )
    paints |= _in_a_palette(paints, base, is_snowy_winter(site))
    petals = BLOSSOMS["winter" if base == "sand" else site.season]
    paints |= {f"petal-{index}": Paint(each, rivals=()) for index, each in enumerate(petals)}
    stone, mud = stone_of(site), site.ground.mud
    rock = {
        "sandstone": _changed(mixed(site.ground.rock, "#c0703c", 0.5), 0, -0.01, 1.05),
        "granite": _changed(mixed(site.ground.rock, "#72788f", 0.6), 0, -0.03, 1),
        "earth": _changed(mixed(site.ground.rock, "#9a603c", 0.7), -4, -0.035, 1.1),
    }[stone]
    fence = site.fences[0].colour if site.fences else TIMBER
    # A red one glares against turf or snow.
    earth = "cold-earth" if is_snowy_winter(site) else "earth" if base == "grass" else "red-earth"
    is_earthen = base == "dry-grass" or stone == "earth"
    cliff = Paint(rock, is_ground=False, role=earth if is_earthen else stone)
    dressed = Paint(mixed(STONE, mud, 0.25), is_ground=False, role="granite")
    return paints | {
        "snowcap": _snow(SNOWCAP)._replace(rivals=()),
        "lee": Paint(LEE, shade="#b0c6ea", glint=LEE, twin_of="snowcap", is_grained=True),
        "ledge": ground._replace(twin_of=base),
        "foam": Paint("#e4f2fa", role="surf", rivals=("water",)),
        "hollow": Paint("#1f1a24", rivals=()),
        "bank": Paint(mixed(SOIL, mud, 0.35), is_ground=False, role=earth),
        "rock": cliff,
        # Stairs of a cliff's own earth or sandstone would not show.
        "treads": cliff if stone == "granite" and not is_earthen else dressed,
        "timber": Paint(TIMBER, is_ground=False, role="timber"),
        "fence": Paint(fence, is_ground=False, role="timber"),
        "stone": dressed,
    }


def _in_a_palette(paints: dict[str, Paint], base: str, is_snowy: bool) -> dict[str, Paint]:
    """The grounds that share colours there, or may."""
    own = {
        "clay": paints["clay"]._replace(twin_of=base),  # In any other tan it would be a road.
        "deep-water": paints["deep-water"]._replace(deepens="water"),
    }
    if base != "sand":
        is_floor = base == "grass" and not is_snowy
        if paints["undergrowth"].role not in ("rank", "peat"):
            own["undergrowth"] = paints["undergrowth"]._replace(twin_of=base, is_floor=is_floor)
        # In the next best colour, a beach would be snow.
        own["sand"] = paints["sand"]._replace(rivals=(*WAYS[:2], base))
    if paints[base].role == "straw":  # Of a palette's few tans, the path needs one.
        own["sand"] = paints["sand"]._replace(twin_of=base)
    twins = ["dry-grass"] if base == "grass" else []
    if is_snowy:  # Of a palette's few whites, the path needs one.
        twins += BARE
        twins += ["undergrowth"] * (base != "sand")
    is_grained = is_snowy or paints[base].role == "olive"  # Olive's lights may be pink.
    return own | {
        each: paints[each]._replace(twin_of=base, is_grained=is_grained)
        for each in twins
        if each != base
    }


def _grounds(site: Site) -> dict[str, Paint]:
    ground, (turn, lift, strength), base = site.ground, SEASONS[site.season], base_of(site)
    if not ground.snow:
        turn, strength = turn * MILD, 1 + (strength - 1) * MILD
    is_marsh = is_marshy(site)
    murk, wet = MARSH_TURN * is_marsh, "marsh-water" if is_marsh else "water"
    grass = _changed(ground.grass, turn, lift, strength * BOLDNESS)
    water = _changed(mixed(WATER.deep, WATER.churned, 0.42), -4 + murk, 0.015, 1.15)
    deep = _changed(WATER.deep, 12 + murk, -0.005, 1.2)
    is_desert, is_steppe = base == "sand", base == "dry-grass"
    sand = _changed(ground.sand, DESERT_TURN * is_desert, DESERT_LIFT * is_desert, 1.05)
    is_olive = to_oklch(grass)[2] < OLIVE_HUE or ground.dryness >= OLIVE_DRYNESS
    turf = "olive" if is_olive or is_marsh else _green_turf(site)
    # A palette seldom has three golds, so a steppe with patches of bare sand is olive.
    is_golden = not is_desert and not (is_steppe and ground.bare > 0)
    is_straw = is_steppe and is_golden
    way = "sandy-path" if is_desert else "dusty-path" if is_straw else "path"
    if base == "grass":
        dry = _changed(
            mixed(ground.dry_grass, ground.grass, 0.5), turn, lift + 0.02, strength * 1.2
        )
    else:
        dry = _changed(mixed(ground.dry_grass, ground.grass, 0.3), turn * 0.3 - 4, 0.02, 1.08)
    if has_ferns(site):
        rank = Paint(_changed(grass, *FERN_SHADE), role="marsh-ferns" if is_marsh else "ferns")
    elif is_steppe:
        rank = Paint(_changed(dry, *RANK_SHADE), role="rank" if is_straw else turf)
    elif has_rank_ground(site):
        rank = Paint(_changed(grass, *PEAT_SHADE), role="peat")
    else:
        rank = Paint(_changed(grass, 8, -0.07, 0.95), role=turf)
    path = _changed(mixed(ground.mud, ground.sand, 0.35), -8, 0.015, 1.3)
    if base != "grass":
        path = _changed(ground.mud, -2, 0.015, 1.15)
    elif is_olive:
        is_lighter = to_oklch(path)[0] > to_oklch(grass)[0] + TIER_LIFT
        path = _changed(path, *(LIGHT_PATH if is_lighter else DARK_PATH))
    return {
        "grass": Paint(grass, role=turf),
        "water": Paint(water, role=wet, glint=_changed(water, -28, 0.16, 0.95)),
        "path": Paint(path, role=way),
        "sand": Paint(sand, role="sand"),
        "deep-water": Paint(deep, role=f"deep-{wet}", glint=_changed(water, -8, 0.05, 1)),
        "dry-grass": Paint(dry, role="straw" if is_golden else "olive"),
        "undergrowth": rank,
        "field": Paint(SOIL, role="soil"),
        "paving": Paint(mixed(STONE, ground.sand, 0.2), role="gravel"),
        "gravel": Paint(mixed(ground.gravel, ground.mud, 0.3), role="gravel"),
        "mud": Paint(_changed(mixed(ground.mud, "#857048", 0.6), 4, -0.03, 1), role="mud"),
        "clay": Paint(_changed(mixed(ground.mud, ground.sand, 0.72), -2, 0, 1.05)),
        "snow": _snow(SNOWCAP),
    }


def _green_turf(site: Site) -> str:
    """The role of turf that neither its season nor a marsh has turned olive."""
    ground = site.ground
    if base_of(site) == "grass" and ground.snow and to_oklch(ground.grass)[2] < MOOR_HUE:
        return "olive"
    if site.season == "spring":
        return "fresh"
    return "pasture" if stone_of(site) == "granite" else "lush"  # Conifers need a light ground.


def _under_snow(grounds: dict[str, Paint]) -> dict[str, Paint]:
    covered = {name: _snow(mixed(grounds[name].colour, "#d6e4f8", 0.97)) for name in BARE}
    return covered | {
        "grass": _snow("#dce9fa"),
        "dry-grass": _snow("#e8f1fc"),
        "undergrowth": _snow("#d8e6f9"),
        "water": Paint("#5b9bd0", role="water", glint="#a0d4ec"),
        "deep-water": Paint("#4683bf", role="deep-water"),
        "path": Paint("#b6c8e6", role="packed-snow"),
        "field": Paint("#84634f", role="snowy-soil", glint="#ffffff"),
        "paving": Paint(mixed(grounds["paving"].colour, "#b9c8e0", 0.5), role="gravel"),
    }


def _snow(colour: str) -> Paint:
    return Paint(colour, role="snow", shade="#a9c2e8", glint="#ffffff")


def _changed(colour: str, turn: float, lift: float, strength: float) -> str:
    lightness, chroma, hue = to_oklch(colour)
    return to_hex(encode(from_oklch(lightness + lift, chroma * strength, hue + turn)))
