"""A refusal has a reason, and each reason keeps its HTTP status."""

import re
from pathlib import Path

import sushigo
from sushigo.hosting.refusal import Refusal
from sushigo.site.core.errors import status_of

STATUSES = {
    400: "too_deep",
    401: "no_token",
    403: "foreign_origin help_off not_host not_your_seat old_link",
    404: "no_league no_pad no_player no_table",
    408: "too_slow",
    409: "connected fixed_rules full history_full no_hint no_person no_undo not_over not_scored not_started "
    "one_device stale started too_few_seats "
    "name_taken only_device two_people",
    413: "too_large",
    421: "unknown_host",
    422: "invalid",
    429: "rate_limit too_many_sockets",
    499: "left",
    500: "server_error",
    503: "busy stopping too_many_tables",
    507: "disk_full pads_full",
}
FROM_THE_FRAMEWORK = {"not_found", "refused"}  # these come with a status


def test_every_reason_in_the_source_has_its_status():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(sushigo.__file__).parent.rglob("*.py"))
    reasons = set(re.findall(r'Refusal\(\s*"(\w+)"', source)) - FROM_THE_FRAMEWORK
    expected = {reason: status for status, some in STATUSES.items() for reason in some.split()}
    assert {reason: status_of(Refusal(reason, "")) for reason in reasons} == expected


def test_a_refusal_made_in_the_databases_thread_is_in_the_readers_language(client):
    answer = client.post("/api/score/games/none/rematch?lang=es")
    assert (answer.status_code, answer.json()["reason"]) == (404, "no_pad")
    assert answer.json()["error"] != client.post("/api/score/games/none/rematch").json()["error"]
