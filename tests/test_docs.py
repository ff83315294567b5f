"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from sushigo.rules import game, setup

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in text(page)], ids=lambda page: page.name)
def test_examples_in_the_manual(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted > failed == 0


@pytest.mark.parametrize("module", [game, setup])
def test_examples_in_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0


def test_links_lead_to_files_and_every_page_is_linked():
    targets = {
        (page.parent / link).resolve()
        for page in PAGES
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', text(page))
    }
    assert [target for target in targets if not target.exists()] == []
    assert [page.name for page in PAGES[1:] if page.resolve() not in targets] == []
