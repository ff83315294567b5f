"""Renders the pages that are the same for everyone, so that reading never waits for Python."""

import asyncio
import html
import json
import re
from dataclasses import dataclass, field

from sushigo.coach.puzzles.collection import shipped
from sushigo.i18n import LANGUAGES
from sushigo.pocket.host import Host
from sushigo.site.core.pages import add_pages

_READING = re.compile(r"/(new|review|board|data|learn(/.*)?|score(/(history|stats|setup))?)?")
_LINK = re.compile(r'<a [^>]*?href="(/[^"?#]*)')
_WORDS = re.compile(r'src="(/i18n/[^"]+)"')
_WAITING = "/waiting"


@dataclass
class Rendered:
    files: dict[str, bytes] = field(default_factory=dict)
    """For a static host, by path."""
    packed: dict[str, bytes] = field(default_factory=dict)
    """For the service worker, by path, or by language and address."""


def render_all(base: str, version: str) -> Rendered:
    return asyncio.run(_render_all(base, version))


async def _render_all(base: str, version: str) -> Rendered:
    async def saved(*_blocks: object) -> bool:
        return True

    async def no_thinker(_job: bytes) -> None:
        return None

    async def get(address: str, language: str) -> str:
        status, _headers, content = await host.request("GET", f"https://pocket{base}{address}", language, {})
        assert status == 200 and isinstance(content, bytes), f"{address}: {status}"
        return content.decode()

    host, rendered = Host(base, version, b"", saved, no_thinker), Rendered()
    add_pages(host.app.router, {_WAITING: "pocket/waiting.html"})
    waiting = {language: await get(_WAITING, language) for language in LANGUAGES}
    rendered.packed |= {f"{language} waiting": page.encode() for language, page in waiting.items()}
    rendered.files["/404.html"] = waiting["en"].encode()

    addresses = ["/", "/puzzles", *(f"/puzzles/{id}" for id in ("next", "today", *shipped()))]
    for address in addresses:
        if not _READING.fullmatch(address):
            rendered.files[f"{address}/index.html"] = waiting["en"].encode()
            continue
        pages = {(language, ""): await get(address, language) for language in LANGUAGES}
        for language in (
            LANGUAGES if "edition=party" in pages["en", ""] and address.startswith("/learn") else ()
        ):
            party = await get(f"{address}?edition=party", language)
            pages |= {(language, "party"): party} if party != pages[language, ""] else {}
        _add(rendered, address, pages)
        for page in pages.values():
            linked = (path.removeprefix(base) for path in _LINK.findall(page))
            addresses += [
                path for path in dict.fromkeys(linked) if path not in addresses and "/api/" not in path
            ]

    for stored in [*rendered.packed.values()]:
        path = _WORDS.findall(stored.decode().replace(f'src="{base}/', 'src="/'))[0]
        if path not in rendered.files:
            rendered.files[path] = rendered.packed[path] = (await get(path, "en")).encode()
    return rendered


def _add(rendered: Rendered, address: str, pages: dict[tuple[str, str], str]) -> None:
    """A static host knows nothing of languages or queries, so each file lists its variants for `page.js`."""
    variants: dict[str, dict[str, str]] = {}
    for language, edition in pages:
        name = ".".join(filter(None, ("index", language.removeprefix("en"), edition, "html")))
        variants.setdefault(language, {})[edition] = f"{address.rstrip('/')}/{name}"
    for (language, edition), page in pages.items():
        file = variants[language][edition]
        marks = (
            f'data-address="{address}" data-file="{file}" data-variants="{html.escape(json.dumps(variants))}"'
        )
        rendered.files[file] = page.replace("<html ", f"<html {marks} ", 1).encode()
        rendered.packed[f"{language} {address}{'?' * bool(edition)}{edition}"] = page.encode()
