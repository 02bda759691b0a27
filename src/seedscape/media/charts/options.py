"""Which layers of a map or plan are shown, and what can be refused before anything grows."""

from seedscape.basics.errors import SeedscapeError, choose
from seedscape.options import EXTRA_MAP_LAYERS, MAP_LAYERS, ChartOptions
from seedscape.options import PLAN_LAYERS as PLAN_LAYERS

LAYERS = (*MAP_LAYERS, *EXTRA_MAP_LAYERS)
ALL_PLAN_LAYERS = (*PLAN_LAYERS, "hexes")
SMALLEST_CROP = 4  # cells or metres, each way


def layers_shown(options: ChartOptions, is_site: bool) -> set[str]:
    known, usual = (ALL_PLAN_LAYERS, PLAN_LAYERS) if is_site else (LAYERS, MAP_LAYERS)
    shown = {choose("layer", name, known) for name in options.show}
    hidden = {choose("layer", name, known) for name in options.hide}
    if both := shown & hidden:
        raise SeedscapeError(f"{min(both)} is in both show and hide.")
    if options.title and "legend" in hidden:
        raise SeedscapeError("title is for the layer legend, which is hidden.")
    if options.hex_columns:
        if "hexes" in hidden:
            raise SeedscapeError("hex_columns is for the layer hexes, which is hidden.")
        shown.add("hexes")
    if "hexes" in shown and "grid" not in shown:  # Two grids would make a tangle.
        hidden.add("grid")
    return (set(usual) | shown) - hidden


def check_crop(options: ChartOptions, wraps: bool) -> None:
    if not options.crop:
        return
    given = f"crop is {','.join(f'{each:g}' for each in options.crop)}"
    if len(options.crop) != 4 or min(options.crop) < 0:
        raise SeedscapeError(
            f"{given}, but must be four numbers of 0 or more: left, top, right and bottom."
        )
    left, top, right, bottom = options.crop
    is_over_seam = wraps and right < left
    if bottom - top < SMALLEST_CROP or (right - left < SMALLEST_CROP and not is_over_seam):
        raise SeedscapeError(
            f"{given}, but its right and bottom must be at least {SMALLEST_CROP} more than its "
            "left and top."
        )
