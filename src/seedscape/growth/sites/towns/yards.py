"""What shows a town at work: its market, its ornaments, and the goods that it makes."""

from collections.abc import Iterable

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.curves import fractions_along
from seedscape.basics.errors import fold
from seedscape.basics.rows import joined, picked
from seedscape.growth.land.compass import along, left_of, span
from seedscape.growth.props.wares import WARES
from seedscape.growth.sites.towns.plots import NO_PLOTS, Plots, Register, plots_at
from seedscape.growth.sites.towns.records import Lots
from seedscape.growth.sites.towns.streets import Network
from seedscape.growth.sites.towns.survey import Survey, frontage

# Each ware, and the goods that it stands for. Any other good is in crates.
_GOODS = {
    "timber-stack": "timber teak wood lumber",
    "fish-rack": "herring cod fish",
    "nets": "pearls coral sponges rope",
    "salt-pan": "salt",
    "vine-row": "wine grapes",
    "barrels": "tar resin apples cheese whale-oil beer ale",
    "sacks": "rye millet rice sesame coffee cocoa sugar tea walnuts dates",
    "bales": "wool cotton eiderdown tobacco paper",
    "jars": "olives frankincense myrrh soap oil",
    "cloth-rack": "silk linen indigo carpets lace sailcloth cloth",
    "drying-mats": "cloves mace nutmeg pepper cinnamon ginger vanilla saffron spices",
    "ore-heap": "iron copper tin silver gold turquoise coal",
    "stone-blocks": "marble jade stone",
    "kiln": "pottery porcelain glassware cutlery",
    "haystack": "wheat horses hay",
    "beehives": "honey candles",
    "hide-rack": "furs leather antler",
}
WARE_OF = {good: ware for ware, goods in _GOODS.items() for good in goods.split()}
VINES = "vine-row"
NAMES = tuple(WARES)
# Metres: from a street, between wares, and the most that the ground may fall across one.
SETBACK, GAP, MOST_FALL = 0.4, 0.7, 0.75
FEET = 0.3  # A ware's feet reach at least this far below it.
AISLE = 1.8  # between stalls
QUAYSIDE_MERIT = 14.0  # for a place between the street and the water, where a ship would see it
MARKET_PLACES = 15  # tried each way


def ware_of(good: str) -> str:
    return WARE_OF.get(fold(good).replace(" ", "-"), "crates")


class Yards:
    """It gathers a town's wares."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.plots, self.picks = survey, [NO_PLOTS], list[int]()

    def add(self, ware: str, plots: Plots) -> int:
        self.plots.append(plots)
        self.picks += [NAMES.index(ware)] * plots.count
        return plots.count

    def lots(self) -> Lots:
        plots = joined(self.plots)
        terrain = self.survey.terrain
        lowest = terrain.ground(plots.probes()).min(1, initial=np.inf)
        levels = np.minimum(terrain.ground(plots.middle), lowest + FEET)
        return Lots(plots, NAMES, np.array(self.picks, np.intp), levels)

    def line_streets(
        self, ware: str, count: int, network: Network, near: Floats, outlook: Floats
    ) -> int:
        """As near to a place as there is room. It gives the number that fit."""
        plots, _ = frontage(network, SETBACK, WARES[ware].length, WARES[ware].width)
        costs = span(plots.middle - near) + along(plots.ahead, outlook) * QUAYSIDE_MERIT / 2
        return self._take(ware, plots, costs, count, self.survey.register)

    def fill_market(self, market: Plots, centrepieces: Iterable[str], stalls: int) -> None:
        """Stalls stand round its edges, and face its middle."""
        steps, register = fractions_along(MARKET_PLACES) * 2 - 1, Register()
        inner = market.widened(-AISLE)
        places = inner.places(steps.repeat(len(steps)), np.tile(steps, len(steps)))[0]
        offsets, ahead = places - market.middle, market.ahead[0]
        for ware in centrepieces:
            plots = plots_at(places, ahead, WARES[ware].length, WARES[ware].width)
            self._take(ware, plots, span(offsets), 1, register)
        aside = left_of(ahead) * -np.sign(along(offsets, left_of(ahead)))[:, None]
        is_at_side = np.abs(along(offsets, left_of(ahead))) > inner.half_width * 0.7
        facing = np.where(is_at_side[:, None], aside, ahead)
        costs = self.survey.chance("stalls").uniform(len(places)) * 4 - span(offsets)
        for ware, count in (("stall", stalls), ("cart", stalls // 3)):
            plots = plots_at(places, facing, WARES[ware].length, WARES[ware].width)
            self._take(ware, plots, costs, count, register, AISLE)

    def _take(
        self,
        ware: str,
        plots: Plots,
        costs: Floats,
        count: int,
        register: Register,
        gap: float = GAP,
    ) -> int:
        taken = register.take(
            plots, costs, count, gap, lambda some: self.survey.are_level(some, MOST_FALL)
        )
        return self.add(ware, picked(plots, taken))
