"""The last step of a level or an overworld: its things are packed, and everything is coloured."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.formats.levels import Level, LevelObject, Marker, TileLayer
from seedscape.media.pixels.colouring import index_colours
from seedscape.media.pixels.families import fit_material
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.stamps import Atlas, Kind, pack
from seedscape.media.pixels.levels.thing_ramps import off_turf, thing_ramp
from seedscape.media.pixels.levels.tones import BASE, Paint, paint_ramps
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PaintOptions

MOST_COLOURS = 255

Packed = tuple[Atlas, tuple[LevelObject, ...]]


def packed(
    kinds: Sequence[Kind],
    standing: Iterable[tuple[int, int, int]],
    shadows: Integers,
    sheet: TileSheet,
) -> Packed:
    """A kind of thing has a stamp for each ground that its shadow falls on.

    `standing` are kinds, with the x and y of their feet. `shadows` has each cell's shade.
    """
    stamps: dict[tuple[int, int], int] = {}
    objects = []
    for kind, x, y in sorted(standing, key=lambda each: (each[2], each[1])):
        shadow = int(shadows[y // sheet.side, x // sheet.side])
        objects.append(LevelObject(stamps.setdefault((kind, shadow), len(stamps)), x, y))
    shadowed = [(kinds[kind], shadow) for kind, shadow in stamps]
    return pack(shadowed, sheet.side, len(sheet.shades)), tuple(objects)


def assembled(
    sheet: TileSheet,
    paints: Mapping[str, Paint],
    layers: tuple[TileLayer, ...],
    things: Packed,
    markers: Iterable[Marker],
    options: PaintOptions,
    backdrops: Sequence[str] = (),
) -> Level:
    """In a palette, things keep off the main colours of the paints that are their `backdrops`."""
    (atlas, objects), ground = things, sheet.picture()
    own = dict(zip(paints, paint_ramps(paints, options), strict=True))
    behind = [own[each][BASE] for each in backdrops]
    is_turf = next(iter(paints.values())).role not in ("sand", "snow")
    turf = next(iter(own.values()))
    ramps = [*own.values()]
    shown = {*np.flatnonzero(np.bincount(atlas.shades[atlas.shades >= 0] // STEPS)).tolist()}
    for number, stuff in enumerate(atlas.stuffs, len(ramps)):
        if number not in shown:  # Fitting is slow, and a glyph has inks that it does not use.
            ramps.append(turf)
        elif options.palette and is_turf:
            ramps.append(off_turf(stuff, options, turf, behind))
        else:
            ramps.append(thing_ramp(stuff, options, behind))
    shades = np.append(ground, atlas.shades)
    colouring = index_colours(
        shades, np.array(ramps), palette_of(options), MOST_COLOURS, fit_material
    )
    return Level(
        colouring.colours,
        sheet.tileset(colouring.indices(ground)),
        layers,
        colouring.indices(atlas.shades),
        atlas.stamps,
        objects,
        tuple(markers),
    )
