"""The scores of the worked examples. Scoring loads SciPy, which would stay in the web process."""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from method import following, scores
from method.answers import Verdict

_Scored = tuple[scores.Score, scores.Score, following.Silence]


def scored(record: tuple[Verdict, ...]) -> _Scored:
    """The best score of the fewest claims; and this record's score, and what its silence hides."""
    return _work_out(record) if "scipy.special" in sys.modules else _work_out_apart(record)


def _work_out(record: Sequence[Verdict]) -> _Scored:
    perfect = scores.score_of([Verdict.TRUE] * scores.FEWEST_CLAIMS)
    return perfect, scores.score_of(record), following.silence_of(record)


@cache
def _work_out_apart(record: tuple[Verdict, ...]) -> _Scored:
    command, root = [sys.executable, "-m", __name__, *record], Path(__file__).parent.parent
    return pickle.loads(subprocess.check_output(command, cwd=root))


if __name__ == "__main__":
    pickle.dump(_work_out(list(map(Verdict, sys.argv[1:]))), sys.stdout.buffer)
