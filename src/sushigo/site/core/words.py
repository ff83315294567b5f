"""What a page's scripts need in the reader's language before they start, as one script."""

import json
from functools import lru_cache

from fastapi import APIRouter, HTTPException
from fastapi.responses import JSONResponse, Response

from sushigo.i18n import LANGUAGES, speaking
from sushigo.site.core.faces import faces_by_edition
from sushigo.site.core.options import ladder, options
from sushigo.site.core.pages import FEATURES

router = APIRouter()


@router.get("/i18n/{code}/{part}.json")
async def catalogue(code: str, part: str) -> JSONResponse:
    """For a page that was opened before an upgrade, and asks by a name that no folder need have."""
    from sushigo.i18n.catalogues import messages

    if code not in LANGUAGES or not part.isalpha():
        raise HTTPException(404)
    return JSONResponse(messages(code))


@router.get("/i18n/{code}/{parts}.js")
async def words(code: str, parts: str) -> Response:
    if code not in LANGUAGES:
        raise HTTPException(404)
    features = frozenset(FEATURES.keys() & parts.split("+"))
    return Response(_script(code, features), media_type="text/javascript")


@lru_cache(maxsize=32)
def _script(code: str, features: frozenset[str]) -> str:
    from sushigo.i18n.catalogues import messages  # Babel is slow to import

    with speaking(code):
        data = {
            "messages": messages(code, "site/core", *(f"site/{name}" for name in features)),
            "cards": faces_by_edition(),
            "menus": options(),
            "ladder": ladder(),
        }
    return f"globalThis.words = {json.dumps(data, ensure_ascii=False, separators=(',', ':'))};"
