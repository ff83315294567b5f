"""The health check and the scripts' translations."""

import re

from fastapi import APIRouter, HTTPException
from fastapi.responses import JSONResponse

from sushigo.i18n import LANGUAGES
from sushigo.i18n.catalogues import FOLDER, messages

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/i18n/{code}/{part}.json")
def catalogue(code: str, part: str) -> JSONResponse:
    if code not in LANGUAGES or not re.fullmatch(r"[a-z_-]{1,30}", part):
        raise HTTPException(404)
    # A part that a language has not translated yet stays in English.
    return JSONResponse(messages(code, part) if (FOLDER / code / f"{part}.po").is_file() else {})
