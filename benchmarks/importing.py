"""How long official files take to import. It runs on Linux and macOS.

    uv run python -m benchmarks.importing sbti companies-excel.xlsx [SOURCE FILE]...

Each runs as the whole command, in a fresh process, on a fresh home whose tables are already made.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

_COMMAND = [sys.executable, "-m", "reliability"]
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def _main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("pairs", nargs="+", metavar="SOURCE FILE")
    pairs = parser.parse_args().pairs
    if len(pairs) % 2:
        parser.error("give a file after each source")
    print("| File | Companies | Observations | Wall time | CPU time | Peak memory |")
    print("|---|---|---|---|---|---|")
    with TemporaryDirectory() as home:
        env = os.environ | {"RELIABILITY_HOME": home, "DATABASE_URL": ""}
        subprocess.run([*_COMMAND, "migrate"], env=env, check=True, capture_output=True)
        for source, path in zip(pairs[::2], pairs[1::2], strict=True):
            print(_measure(source, Path(path), env), flush=True)


def _measure(source: str, path: Path, env: dict[str, str]) -> str:
    command = [*_COMMAND, "import_records", source, str(path), "--json"]
    start = time.perf_counter()
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read() if process.stdout else b""
        _, status, used = os.wait4(process.pid, 0)
    wall, cpu = time.perf_counter() - start, used.ru_utime + used.ru_stime
    if status:
        sys.exit(f"{path} was not imported.")
    [result] = json.loads(printed)["data_sets"]
    counts = f"{result['companies']:,} | {result['observations']:,}"
    peak = used.ru_maxrss * _MAXRSS_UNIT / 1e9
    return f"| {path.name} | {counts} | {wall:.1f} s | {cpu:.1f} s | {peak:.2f} GB |"


if __name__ == "__main__":
    _main()
