"""The people in a town's market and streets, if the site's life has people."""

import numpy as np

from seedscape.basics.arrays import vectors
from seedscape.growth.assets.instances import NO_INSTANCES, InstanceTable, Origin
from seedscape.growth.land.compass import span, toward
from seedscape.growth.props.catalogue import animal_assets
from seedscape.growth.sites.towns.plots import Register, plots_at
from seedscape.growth.sites.towns.records import GrownTown
from seedscape.growth.sites.towns.survey import Survey
from seedscape.recipes.site import Site

FEWEST, HOUSES_TO_A_PERSON, MARKET_PLACES = 4, 4, 80  # the last are tried there
ELBOW_ROOM, STROLL, ROAMING = 0.8, 1.2, 160.0  # metres; off a street's middle; that chance adds


def townsfolk(site: Site, town: GrownTown, survey: Survey) -> InstanceTable:
    if not site.life.on or "person" not in site.life.animals:
        return NO_INSTANCES
    chance, register = survey.chance("townsfolk"), Register()
    register.add(town.wares.plots)
    in_market = town.market.places(*chance.signed(2, MARKET_PLACES))[0]
    places = np.vstack([in_market, *(line for line, _ in town.streets)])
    places += chance.signed(len(places), 2) * STROLL / 2
    costs = span(places - town.market.middle) + chance.uniform(len(places)) * ROAMING
    count = FEWEST + town.houses.plots.count // HOUSES_TO_A_PERSON
    plots = plots_at(places, toward(0.0), ELBOW_ROOM, ELBOW_ROOM)
    at = places[
        register.take(plots, costs, count, 0, lambda some: survey.terrain.is_dry(some.middle))
    ]
    assets = animal_assets("person")
    return InstanceTable(
        assets=assets,
        asset=chance.integers(len(assets), len(at)),
        at=vectors(at[:, 0], survey.terrain.ground(at), at[:, 1]),
        turn=chance.uniform(len(at)) * 360,
        scale=np.ones(len(at)),
        origin=np.full(len(at), Origin.SCATTERED),
    )
