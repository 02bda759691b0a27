"""A site's backdrop as a result."""

from pathlib import Path
from typing import Any

from seedscape.basics.errors import choose
from seedscape.formats.sheets import sheet_data
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.pixels.backdrops.backdrop import SCROLL, paint_backdrop
from seedscape.options import PaintOptions
from seedscape.outputs.sprite import Sprite


class Backdrop(Sprite):
    def __init__(
        self, site: GrownSite, name: str, options: PaintOptions, palettes: list[Path]
    ) -> None:
        views = near_views(site)
        view = views[choose("view", options.view, views)]
        picture = paint_backdrop(site, view, options)
        super().__init__(site.recipe, name, picture, options, palettes)

    def data(self, stem: str) -> dict[str, Any]:
        if not self.picture.layers:
            return super().data(stem)
        layers = [
            {"name": name, "image": f"{stem}-{name}.png", "scroll": scroll}
            for name, scroll in SCROLL.items()
        ]
        # One set of frames serves every layer's picture, so each program looks them up from 0.
        return sheet_data(self.layout, f"{stem}.png", first_key=0) | {"layers": layers}
