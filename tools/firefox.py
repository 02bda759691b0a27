"""The system's own Firefox, driven by WebDriver BiDi. Playwright can drive only its own build."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from websockets.sync.client import connect

FIREFOX_SETTING = "SEEDSCAPE_FIREFOX"
PREFERENCES = {"webgl.force-enabled": True, "ui.prefersReducedMotion": 1}
PATIENCE = 180  # seconds


def firefox_command():
    """None if it is not installed. With no screen, Firefox needs Xvfb for WebGL."""
    found = (
        os.environ.get(FIREFOX_SETTING) or shutil.which("firefox-esr") or shutil.which("firefox")
    )
    if found and shutil.which("xvfb-run") and shutil.which("xauth"):
        return ["xvfb-run", "--auto-servernum", found]
    return [found, "--headless"] if found else None


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers, self.faults = socket, count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **parameters):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message.get("params", {}).get("level") == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, address, width, height):
        size = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.context, viewport=size)
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def evaluate(self, function, argument=None):
        """As Playwright's, for a function whose argument and result are JSON."""
        call = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        target = {"context": self.context}
        result = self.send("script.evaluate", expression=call, target=target, awaitPromise=True)
        assert result["type"] == "success", result
        return json.loads(result["result"]["value"])

    def drag(self, *spots):
        """With the mouse. One spot is a click."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in spots)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *rest, up])

    def hold(self, key, milliseconds):
        down, up = ({"type": kind, "value": key} for kind in ("keyDown", "keyUp"))
        self._act("key", [down, {"type": "pause", "duration": milliseconds}, up])

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])


@contextmanager
def firefox_tab():
    command = firefox_command()
    assert command, "The tests need Firefox: run `python tools/get_browser.py`."
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (
            f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()
        )
        Path(profile, "user.js").write_text("\n".join(lines))
        command += ["--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        log = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(command, start_new_session=True, **log) as process:
            try:
                addresses = (re.search(r"ws://\S+", line) for line in process.stdout)
                address = next(filter(None, addresses), None)
                assert address, "Firefox ended before it was ready."
                with connect(
                    f"{address[0]}/session", max_size=None, proxy=None, ping_interval=None
                ) as socket:
                    yield Tab(socket)
            finally:
                os.killpg(process.pid, signal.SIGTERM)
