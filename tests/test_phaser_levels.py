"""The Phaser example draws our levels, and lets a player walk them."""

from phaser_player import check_sample


def test_it_walks_the_farm_and_draws_each_season_with_moving_water(page, tmp_path):
    check_sample("farm", page, tmp_path)
