"""A game of each kind in WebKit, which is Safari's engine. Its clock runs on by itself."""

import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from dwevo._games.log import read_log

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium, of its own call.
    pytest.mark.skipif(
        not all(map(shutil.which, ("WebKitWebDriver", "xvfb-run"))),
        reason="WebKitWebDriver or xvfb-run is not on the PATH",
    ),
]
PATIENCE = 900  # Seconds, after which a game that hangs fails.
PRESS = """
const open = (selector) => document.querySelector(selector);
arguments[0].map(open).find((part) => part?.offsetHeight && part.ariaDisabled !== "true")?.click();
return !open("#again").hidden && JSON.parse(localStorage[sessionStorage["dwevo.current"]]).value;
"""


@pytest.fixture
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True) as server:
        try:
            WebDriverWait(None, PATIENCE, ignored_exceptions=[OSError]).until(
                lambda _: socket.create_connection(("127.0.0.1", port)).close() or True
            )
            with webdriver.Remote(
                f"http://127.0.0.1:{port}", options=webdriver.WebKitGTKOptions()
            ) as driver:
                yield driver
        finally:
            os.killpg(server.pid, signal.SIGTERM)


@pytest.mark.parametrize(
    ("game", "field", "value", "controls"),
    [
        ("burst", "target", "2", ["#bank", "#roll"]),
        (
            "auction",
            "chips",
            "1",
            ["#question-yes", "[data-key='1']", "#bids [aria-disabled=false]"],
        ),
    ],
)
def test_a_short_game(webkit, built, game, field, value, controls):
    webkit.get(f"{built.as_uri()}#new-{game}")
    setting = webkit.find_element("name", field)
    setting.clear()
    setting.send_keys(value)
    webkit.find_element("css selector", f"#{game}-form .main").click()
    log = WebDriverWait(webkit, PATIENCE).until(lambda _: webkit.execute_script(PRESS, controls))
    Path("game.log").write_text(log, "utf-8")
    assert read_log("game.log").states[-1].is_over
    assert "win" in webkit.find_element("id", game).text
