"""Which of a site's wild plants and rocks a painter would leave out, as specks or scraps."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.noise import gradient_noise
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.sites.climate import is_arid
from seedscape.growth.sites.scattering import random_at
from seedscape.media.pixels.backdrops.mountains import FOOT
from seedscape.media.pixels.backdrops.site_view import SiteView

# Under these sizes in pixels, each would only speckle the picture. The last is on snow.
LEAST_ROCK, LEAST_AFLOAT, LEAST_DEAD, LEAST_UNDERGROWTH = 6, 22, 40, (7, 14)
MOST_UNDERGROWTH = 0.27  # of the picture's height
MOST_SNOWY = 0.66  # likewise; a larger tree's snow would be blotches
MOST_SPIRE, SPIRE = 0.72, 1.8  # likewise, for a tree so slim: it would be a wall
BROADEST = 0.62  # likewise; a broader crown would be one mass
# Small things keep to drifts, or they would be confetti: metres; the least noise, damp and dry.
DRIFT_SIZE, DRIFTS = 14, (-0.12, 0)
SNOW_DEPTH = 1.0  # metres; lower undergrowth is buried
BARE_SHOWN, MOST_BARE = 0.5, 0.4  # of leafless plants in snow; of the picture's height
LEAST_BARE = 14  # pixels across; a narrower one would be a pole
HILLSIDE, HILLSIDE_SHOWN = 0.2, 0.3  # On a steeper slope a whole clump would be a stripe.
# A plant of so many pixels is a scrap if its foot is within this of its width from the side.
LARGE, LEANING = 70, 0.12
SLICED = 0.15  # So is any with this fraction of its height under the picture's foot.


def are_weeds(view: SiteView, table: InstanceTable, x: Floats, y: Floats, scale: Floats) -> Flags:
    """For instances whose feet are at these pixels, with so many pixels to a metre."""
    site, places = view.site, table.at[:, ::2]
    metres = table.per_instance(lambda asset: asset.height)
    breadth = table.per_instance(lambda asset: asset.width)
    height, width, chance = metres * scale, breadth * scale, random_at(places, 2)
    size, inward = np.maximum(height, width), view.width / 2 - np.abs(x - view.width / 2)
    is_rock, floats, is_dead, is_bare, is_low = (
        table.per_instance(kind).astype(bool)
        for kind in (
            lambda asset: asset.is_rock,
            lambda asset: asset.floats,
            _is_dead,
            lambda asset: asset.is_bare,
            _is_undergrowth,
        )
    )
    least = [LEAST_ROCK, LEAST_AFLOAT, LEAST_DEAD, LEAST_UNDERGROWTH[site.has_snow]]
    is_weed = size < np.select([is_rock, floats, is_dead, is_low], least, 0)
    is_weed |= y - height * SLICED > view.height
    if site.recipe.land.seeded_form == "mountains":  # Their woods are painted, at another scale.
        is_weed |= (table.at[:, 1] > site.height.max() * FOOT * 2) & (size < LARGE)
    if site.has_snow:
        is_weed |= is_low & ((metres * table.scale < SNOW_DEPTH) | is_bare & (chance > BARE_SHOWN))
    # Land that was laid out keeps the rest, so that its trees are the same in every season.
    if view.is_tidied:
        is_weed |= is_dead & (height > width / 2)  # It would be a tangle before the living.
        is_weed |= is_low & (site.at(site.slope, places) > HILLSIDE) & (chance > HILLSIDE_SHOWN)
        drifts = gradient_noise(62, *(places / DRIFT_SIZE).T)
        is_weed |= (is_low | is_rock) & (size < LARGE / 2) & (drifts < DRIFTS[is_arid(site.recipe)])
        is_weed |= is_low & (size > view.height * MOST_UNDERGROWTH)
        is_weed |= floats & (site.season in ("autumn", "winter"))  # It has no flowers to show.
        is_weed |= (height > view.height * MOST_SPIRE) & (height > width * SPIRE)
        is_weed |= width > view.height * BROADEST
        is_tangle = (chance > BARE_SHOWN) | (size > view.height * MOST_BARE) | (width < LEAST_BARE)
        is_weed |= site.has_snow & ((size > view.height * MOST_SNOWY) | is_bare & is_tangle)
    return is_weed if view.tiles else is_weed | (inward < width * LEANING * (size > LARGE))


def _is_dead(asset: Asset) -> bool:
    return asset.is_bare and len(asset.limbs.parent) > 0 and not asset.winter_twigs


def _is_undergrowth(asset: Asset) -> bool:
    """A bush that is bare under snow counts too, as it would show only as a tangle."""
    is_bare_bush = asset.snow and asset.is_bare
    return bool(is_bare_bush and asset.width > asset.height) or not asset.blocks
