"""Write the stored measurements of advice into the table in docs/advice.md."""

import re
from pathlib import Path

from sushigo.coach.advice.results import shipped

MANUAL = Path(__file__).parents[1] / "docs" / "advice.md"


def table() -> str:
    rows = ["| Advice | Deals | 2 players | 3 | 4 | 5 |", "|---|--:|---|---|---|---|"]
    for name, outcomes in shipped().advice.items():
        games = min(outcome.games for outcome in outcomes.values())
        gains = (f"{100 * one.gain.value:+.1f} ± {100 * one.gain.margin:.1f}" for one in outcomes.values())
        rows.append(f"| `{name}` | {games:,} | {' | '.join(gains).replace('-', '−')} |")
    return "\n".join(rows) + "\n"


if __name__ == "__main__":
    text = MANUAL.read_text(encoding="utf-8")
    MANUAL.write_text(re.sub(r"(?m)^\| Advice \|.*\n(\|.*\n)+", table(), text), encoding="utf-8")
