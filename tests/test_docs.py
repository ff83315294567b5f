"""The examples in the manual and in docstrings run, and the manual's links lead somewhere."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

import sushigo

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PACKAGE = Path(sushigo.__file__).parent
COMPILING = {"README", "simulator", "environments", "engine", "envs", "sim", "net", "search", "train"}


def text(page):
    return page.read_text(encoding="utf-8")


def dotted(path, root=PACKAGE.parent):
    return ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


def with_examples(paths, root):
    names = {path: dotted(path, root) for path in paths if ">>> " in text(path)}
    return [
        pytest.param(path, id=name, marks=[pytest.mark.slow] if COMPILING & {*name.split(".")} else [])
        for path, name in names.items()
    ]


@pytest.mark.parametrize("page", with_examples(PAGES, ROOT))
def test_examples_in_the_manual(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted > failed == 0


@pytest.mark.parametrize("source", with_examples(sorted(PACKAGE.rglob("*.py")), PACKAGE.parent))
def test_examples_in_docstrings(source):
    failed, attempted = doctest.testmod(import_module(dotted(source)))
    assert (failed, attempted) == (0, text(source).count(">>> "))


def test_links_lead_to_files_and_every_page_is_linked():
    targets = {
        (page.parent / link).resolve()
        for page in PAGES
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', text(page))
    }
    assert [target for target in targets if not target.exists()] == []
    assert [page.name for page in PAGES[1:] if page.resolve() not in targets] == []


def test_links_lead_to_headings():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.+)", text(page))
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    broken = [
        f"{page.name}: {file}#{anchor}"
        for page in PAGES
        for file, anchor in re.findall(r"\]\(([\w/.-]*)#([^)]+)\)", text(page))
        if anchor not in anchors(page.parent / file if file else page)
    ]
    assert broken == []
