"""A recipe's clearings. They are cut last, so that nothing else moves or grows into them."""

import numpy as np

from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.recipes.site import Site


def cleared(site: Site, instances: InstanceTable) -> InstanceTable:
    if not site.clearings:
        return instances
    is_kept = np.ones(len(instances), bool)
    east, _, south = instances.at.T
    for each in site.clearings:
        is_kept &= (east - each.at[0]) ** 2 + (south - each.at[1]) ** 2 > each.radius**2
    return instances.rows(is_kept | (instances.origin < Origin.SCATTERED))
