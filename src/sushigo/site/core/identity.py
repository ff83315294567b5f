"""Secrets. A seat has a token and a browser has a cookie; the server keeps only their hashes."""

import hashlib
import re
import secrets

from starlette.requests import HTTPConnection
from starlette.responses import Response

DEVICE_COOKIE = "sushigo_device"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # for codes that people type: no vowels, so no words

_SECRET = re.compile(r"[A-Za-z0-9_-]{32}")


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest(secret: str) -> str:
    """A secret has 192 random bits, so a fast hash without salt cannot be searched."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def token_of(connection: HTTPConnection) -> str | None:
    """The hash of the bearer token, if the request has one."""
    header = connection.headers.get("authorization", "")
    scheme, _, token = header.partition(" ")
    # A proxy that asks for a password makes browsers send `Basic`, which is not meant for us.
    return digest(token.strip()) if scheme.lower() == "bearer" else None


def device_of(connection: HTTPConnection) -> str | None:
    """The hash of the browser's cookie, if it sent one."""
    secret = _cookie(connection)
    return digest(secret) if secret else None


def device_secret(connection: HTTPConnection) -> str:
    """The browser's cookie, or the one that it is about to be given."""
    secret: str = _cookie(connection) or connection.scope.setdefault("sushigo.device", new_secret())
    return secret


def remember_device(connection: HTTPConnection, response: Response) -> None:
    response.set_cookie(
        DEVICE_COOKIE,
        device_secret(connection),
        max_age=COOKIE_SECONDS,
        httponly=True,
        samesite="lax",
        secure=connection.scope["scheme"] == "https",
    )


def _cookie(connection: HTTPConnection) -> str | None:
    secret = connection.cookies.get(DEVICE_COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else None
