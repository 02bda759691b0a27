"""A site's backdrop as a result."""

import json
from pathlib import Path

from seedscape.basics.errors import choose
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.pixels.backdrops.backdrop import SCROLL, paint_backdrop
from seedscape.media.pixels.options import Brushwork
from seedscape.outputs.site_data import SiteData
from seedscape.outputs.sprite import Sprite


class Backdrop(Sprite):
    def __init__(
        self,
        site: SiteData,
        name: str,
        brushwork: Brushwork,
        sources: list[Path],
        width: int,
        view: str,
    ) -> None:
        views = near_views(site)
        picture = paint_backdrop(site, views[choose("view", view, views)], width, brushwork)
        super().__init__(site.recipe, name, picture, sources + site.inputs())

    def files(self, path: Path) -> dict[Path, bytes]:
        files = super().files(path)
        if path.suffix.lower() == ".json" and self.picture.layers:
            layers = [
                {"name": name, "image": f"{path.stem}-{name}.png", "scroll": scroll}
                for name, scroll in SCROLL.items()
            ]
            files[path] = json.dumps(
                json.loads(files[path]) | {"layers": layers}, indent=1
            ).encode()
        return files
