import runpy
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_agent.py"


def test_an_agent_learns_to_beat_easy(capsys):
    runpy.run_path(str(EXAMPLE))["main"](updates=25, games=30)
    assert float(capsys.readouterr().out.split()[-1].rstrip("%")) > 60
