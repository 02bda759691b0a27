"""Refusing a sheet that cannot fit, before any of its sprites is painted."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from seedscape.formats.sheets import (
    LARGEST_SHEET,
    MOST_SHEET_FRAMES,
    Strip,
    check_frame_count,
    check_size,
    pack_shelves,
)
from seedscape.media.pixels.fitting import least_frame_size
from seedscape.media.pixels.options import LARGEST_SPRITE, sized
from seedscape.media.pixels.top_down.views import top_down_views
from seedscape.options import SPECIMENS, PaintOptions
from seedscape.outputs.batch import Batch
from seedscape.outputs.option_checks import checked, refuse
from seedscape.outputs.sources import grown_from, of_kind

# Siblings are much alike, so a few stand for all unless the sheet is near the limit. Each row is
# how many of a batch are measured, and the factor by which the sheet's height may then be out.
SAMPLES = ((2, 2.0), (48, 1.08), (MOST_SHEET_FRAMES, 1.0))


def check_sheet(batches: Sequence[Batch[Any]], given: Sequence[Mapping[str, Any]]) -> None:
    """`given` are the options that each batch is painted with."""
    kinds = [of_kind(batch.recipe, "paint").kind for batch in batches]
    options = [
        sized(checked(PaintOptions, {**own, "palette": None}, kind, refuse), kind)
        for own, kind in zip(given, kinds, strict=True)
    ]
    pairs = list(zip(batches, options, strict=True))
    frames = sum(len(batch) * _frame_count(own) for batch, own in pairs)
    check_frame_count(frames)
    widest = max(own.width or LARGEST_SPRITE for own in options)
    tallest = max(own.height or LARGEST_SPRITE for own in options)
    if frames * widest * tallest < LARGEST_SHEET * LARGEST_SHEET / 2:
        return

    @cache
    def strip(index: int, seed: int | str) -> Strip:
        batch, own = pairs[index]
        width, height = own.width, own.height
        if batch.recipe.kind in SPECIMENS:
            grown = grown_from(replace(batch.recipe, seed=seed), None)
            width, height = (
                top_down_views(grown, own)[1][2:]
                if own.is_top_down
                else least_frame_size(grown, own)
            )
        return Strip("", _frame_count(own), width, height, (0, 0), own.tile * own.is_top_down)

    seeds = [batch.seeds for batch in batches]
    for sample, error in SAMPLES:
        layout = pack_shelves(
            [
                strip(index, own[step % sample])
                for index, own in enumerate(seeds)
                for step in range(len(own))
            ]
        )
        if not LARGEST_SHEET / error < layout.height <= LARGEST_SHEET * error:
            check_size(layout)
            return


def _frame_count(options: PaintOptions) -> int:
    return options.frames * (options.headings or 1)
