"""Which layers of a map or plan are shown."""

from seedscape.basics.errors import SeedscapeError, choose
from seedscape.options import EXTRA_MAP_LAYERS, MAP_LAYERS, ChartOptions
from seedscape.options import PLAN_LAYERS as PLAN_LAYERS

LAYERS = (*MAP_LAYERS, *EXTRA_MAP_LAYERS)


def layers_shown(options: ChartOptions, is_site: bool) -> set[str]:
    known, usual = (PLAN_LAYERS, PLAN_LAYERS) if is_site else (LAYERS, MAP_LAYERS)
    shown = {choose("layer", name, known) for name in options.show}
    hidden = {choose("layer", name, known) for name in options.hide}
    if both := shown & hidden:
        raise SeedscapeError(f"{min(both)} is in both show and hide.")
    return (set(usual) | shown) - hidden
