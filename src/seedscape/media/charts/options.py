"""The looks of a world's map, and the layers of maps and plans."""

from typing import Literal, get_args

from seedscape.basics.errors import SeedscapeError, choose
from seedscape.options import EXTRA_MAP_LAYERS, MAP_LAYERS, ChartOptions
from seedscape.options import PLAN_LAYERS as PLAN_LAYERS

Look = Literal["atlas", "sea-chart"]
LOOKS: tuple[Look, ...] = get_args(Look)
USUAL_LAYERS = MAP_LAYERS
LAYERS = (*MAP_LAYERS, *EXTRA_MAP_LAYERS)


def layers_shown(options: ChartOptions, is_site: bool) -> set[str]:
    known, usual = (PLAN_LAYERS, PLAN_LAYERS) if is_site else (LAYERS, USUAL_LAYERS)
    shown = {choose("layer", name, known) for name in options.show}
    hidden = {choose("layer", name, known) for name in options.hide}
    if both := shown & hidden:
        raise SeedscapeError(f"{min(both)} is in both show and hide.")
    return (set(usual) | shown) - hidden
