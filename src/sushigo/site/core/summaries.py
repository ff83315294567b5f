"""The scores that are stored beside each pad."""

import json
from sqlite3 import Row

from sushigo.hosting.runner import Runner
from sushigo.scorekeeper.kept import Summary
from sushigo.scorekeeper.pad import Pad
from sushigo.site.core.database import Database

# CROSS JOIN makes SQLite start from the index of such pads, and not walk through the device's history.
_LACKING = """
    SELECT code, pad FROM score_pads CROSS JOIN score_devices USING (code)
    WHERE device = ? AND summary IS NULL"""
_SUMMARISE = "UPDATE score_pads SET fingerprint = ?, summary = ? WHERE code = ? AND summary IS NULL"


def columns(summary: Summary) -> tuple[str, str]:
    """A pad's `fingerprint` and `summary`."""
    return summary.fingerprint, json.dumps(summary, separators=(",", ":"))


async def summarise(db: Database, runner: Runner, device: str) -> None:
    """Work out a browser's summaries that a migration left out."""

    def values_of(row: Row) -> tuple[str, ...]:
        return *columns(Summary.of(Pad.from_json(json.loads(row["pad"])))), row["code"]

    if rows := await db.read(_LACKING, (device,)):
        values = await runner.offload(lambda: [values_of(row) for row in rows])
        await db.transact(lambda connection: connection.executemany(_SUMMARISE, values).close())
