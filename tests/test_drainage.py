import numpy as np
import pyflwdir
import pytest

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.basics.noise import fractal

pytestmark = pytest.mark.filterwarnings("ignore::Warning:pyflwdir")


def rough_land(seed, rows=90, columns=120):
    y, x = np.indices((rows, columns)) / 25
    return (fractal(seed, "land", x, y, 5) * 100).astype(np.float32)


@pytest.mark.parametrize("seed", range(3))
def test_it_fills_exactly_as_pyflwdir_does(seed):
    heights = rough_land(seed)
    heights[40:50, 30:45] = np.nan if seed else -300
    filled, _ = pyflwdir.dem.fill_depressions(heights, nodata=np.nan)
    assert np.allclose(ss.drainage(heights).filled, filled, atol=1e-4, equal_nan=True)
    assert (filled > heights).sum() > 300


def test_on_land_without_flats_it_routes_and_accumulates_as_pyflwdir_does():
    heights = rough_land(4) * 0.01 + np.arange(90, dtype=np.float32)[:, None]
    theirs, ours = pyflwdir.from_dem(heights), ss.drainage(heights)
    inner = np.s_[2:-2, 2:-2]
    assert np.array_equal(theirs.idxs_ds.reshape(heights.shape)[inner], ours.downstream[inner])
    # pyflwdir lets edge cells drain inward, where ours are outlets, so it is given our rim.
    routes = np.where(
        ours.downstream < 0, np.arange(heights.size).reshape(heights.shape), ours.downstream
    )
    network = pyflwdir.FlwdirRaster(routes.ravel().astype(np.int32), heights.shape, "d8")
    assert np.array_equal(network.upstream_area(), ours.area) and ours.area.max() > 100


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (2, 2), (30, 40)])
@pytest.mark.parametrize("kind", [np.uint8, np.int64, np.float16, np.float64])
def test_all_the_rain_leaves_downhill(shape, kind):
    heights = (Stream(1, "steps").uniform(*shape) * 5).astype(kind)
    filled, downstream, area, _ = ss.drainage(heights.T)
    assert area[downstream < 0].sum() == heights.size
    assert (filled.ravel()[downstream[downstream >= 0]] <= filled[downstream >= 0]).all()


@pytest.mark.parametrize("heights", [[1, 2], [[1, 2], [3]], [["a"]], [[np.inf]], np.zeros((0, 3))])
def test_what_is_no_grid_of_heights_is_refused(heights):
    with pytest.raises(ss.SeedscapeError, match="drainage takes"):
        ss.drainage(heights)
