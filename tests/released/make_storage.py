"""Writes `fixtures/storage.json` with the release's own scripts. Run it as `make_fixtures` says."""

import json
import tempfile

from playwright.sync_api import sync_playwright
from released.survey import FIXTURES, stored
from support.browser import launch
from support.process import ServerProcess

USE = """async ([first, second, third]) => {
    const learn = await import("/static/js/learn/saved.js");
    const puzzles = await import("/static/js/puzzles/saved.js");
    (await import("/static/js/setup/start.js")).playerName.set("Ana");
    learn.changeKidsSettings({ name: "Mia", headStart: 5 });
    for (const name of ["lesson:setting-up", "lesson:wasabi", "first-game", "kids:nigiri"])
        learn.finish(name);
    for (const _drill of "abc") learn.finishDrill();
    for (const [id, right] of [[first, false], [second, false], [second, true], [third, true]])
        puzzles.note(id, right);
    return { ...localStorage };
}"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, ServerProcess(data) as server, sync_playwright() as tools:
        page = launch(tools.chromium).new_page()
        page.goto(f"{server.url}/learn/rules")
        storage = page.evaluate(USE, list(stored("puzzles.json"))[:3])
    (FIXTURES / "storage.json").write_text(json.dumps(storage, indent=0, sort_keys=True) + "\n")
