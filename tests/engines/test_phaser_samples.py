"""Phaser's checks on the larger levels, which are too slow for the main tests."""

import pytest
from level_walks import SAMPLES
from phaser_player import check_sample


@pytest.mark.parametrize("name", [each for each in SAMPLES if each != "farm"])
def test_it_walks_the_level_and_draws_each_season_with_moving_water(name, page, tmp_path):
    check_sample(name, page, tmp_path)
