"""Turns whatever goes wrong into one clear sentence: as JSON for programs, as a page for people."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.rules import InputError
from sushigo.site.core.pages import render

_QUOTED_LENGTH = 400
_REASONS = {
    400: "too_deep",
    401: "no_token",
    403: "foreign_origin help_off not_host not_your_seat old_link",
    404: "no_league no_pad no_player no_table",
    408: "too_slow",
    413: "too_large",
    421: "unknown_host",
    422: "invalid",
    429: "rate_limit too_many_sockets",
    499: "left",
    500: "server_error",
    503: "busy stopping too_many_tables",
    507: "disk_full pads_full",
}
"""Any other reason is a conflict with how things stand: 409."""
_STATUS_OF = {reason: status for status, reasons in _REASONS.items() for reason in reasons.split()}


def status_of(error: Exception) -> int:
    if isinstance(error, HTTPException):
        return error.status_code
    return _STATUS_OF.get(_as_refusal(error).reason, 409)


def respond(request: Request, error: Exception) -> Response:
    refusal, status = _as_refusal(error), status_of(error)
    if status == 500 and request.app.state.settings.one_device:
        refusal = Refusal(refusal.reason, _("Something went wrong. Please try again."))
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if refusal.retry_seconds is not None:
        headers["Retry-After"] = str(refusal.retry_seconds)
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    # A message may quote the input, which can be long or hold half of a surrogate pair.
    message = refusal.message[:_QUOTED_LENGTH].encode(errors="replace").decode()
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
        page = render(request, "core/error.html", status=status, message=message, reason=refusal.reason)
        page.headers.update(headers)
        return page
    return JSONResponse({"error": message, "reason": refusal.reason}, status, headers)


def handle_errors(app: FastAPI) -> None:
    async def handler(request: Request, error: Exception) -> Response:
        return respond(request, error)

    for kind in (Refusal, InputError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, handler)


def invalid_input(error: ValidationError | RequestValidationError) -> Refusal:
    problem = error.errors()[0]
    return Refusal("invalid", f"{'.'.join(map(str, problem['loc'])) or 'body'}: {problem['msg']}")


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case InputError():
            return Refusal("invalid", str(error))
        case RequestValidationError():
            return invalid_input(error)
        case HTTPException(status_code=404, detail="Not Found"):
            return Refusal("not_found", _("There is nothing at this address."))
        case HTTPException():
            return Refusal("refused", str(error.detail))
    return Refusal("server_error", _("Something went wrong on the server. Please try again."))
