"""A short tour in Firefox."""

from firefox import firefox_tab
from helpers import pixels_of
from studio_user import BARE_SITE, in_viewer, is_wet, on_land
from studios import running_studio

import seedscape as ss

SETTLE = """async () => {
    do await new Promise((resolve) => setTimeout(resolve, 100));
    while (!document.querySelector("body[aria-busy=false] .stage"));
}"""
PRESS = """name => [...document.querySelectorAll("button")]
    .find((button) => button.textContent === name).click()"""
# As in Chromium: presets' pictures are slow to paint, and frames are slow to draw.
THRIFT = """() => {
    const fetch = window.fetch;
    window.fetch = (path, ...rest) =>
        path.endsWith("thumbnail") ? new Promise(() => {}) : fetch(path, ...rest);
    window.requestAnimationFrame = () => 0;
}"""


def press(tab, name):
    tab.evaluate(PRESS, name)
    tab.evaluate(SETTLE)


def test_a_site_is_built_and_walked_and_a_saved_page_is_drawn(tmp_path):
    (tmp_path / "plain.toml").write_text(BARE_SITE)
    ss.model("oak", season="autumn").save(tmp_path / "oak.html")
    with running_studio(tmp_path / "plain.toml") as studio, firefox_tab() as tab:
        tab.send("script.addPreloadScript", functionDeclaration=THRIFT)
        tab.open(studio.address, 1000, 640)
        tab.evaluate(SETTLE)
        press(tab, "River")
        for place in ((100, 10), (100, 100), (100, 190)):
            tab.drag(on_land(tab, *place))
        press(tab, "Select")
        tab.drag(*(on_land(tab, x, 100) for x in (100, 130, 160)))
        press(tab, "Plan")
        assert is_wet(tab, 160, 100) and not is_wet(tab, 100, 100)
        press(tab, "Plant")
        tab.drag(on_land(tab, 30, 30))
        press(tab, "3D")
        assert in_viewer(tab, "viewer.stage.data.things.length") == 1

        on_land(tab, 0, 0)
        picture = pixels_of(in_viewer(tab, "viewer.still(96, 96, 0)")).astype(int)
        red, green, blue, _ = picture.transpose(2, 0, 1)
        assert 0.01 < (blue > red + 40).mean() < 0.2 and (green > blue + 20).mean() > 0.5
        press(tab, "Walk")
        before = in_viewer(tab, "viewer.view.eye")
        tab.hold("w", 500)
        assert in_viewer(tab, "viewer.view.eye")[2] < before[2] - 0.5

        tab.open((tmp_path / "oak.html").as_uri(), 200, 200)
        crown = pixels_of(in_viewer(tab, "viewer.still(256, 256, 0)"))[70:110, 100:156].mean((0, 1))
        assert crown[0] > crown[1] > crown[2] and tab.faults == []
