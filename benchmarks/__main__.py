"""Every benchmark, or those that are named. Each prints its figures as Markdown.

Have the models on disk beforehand, or their download is timed too, and leave the machine idle.
"""

import argparse
import os
import platform
import re
import sys
from pathlib import Path

from benchmarks import archives, documents, extraction, hosted, importing, reports, search, site

_BENCHMARKS = {
    module.__name__.rpartition(".")[2]: module
    for module in (reports, archives, site, hosted, documents, importing, extraction, search)
}


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(_BENCHMARKS))
    for name, module in _BENCHMARKS.items():
        group = parser.add_argument_group(name, str(module.__doc__).partition("\n")[0])
        if hasattr(module, "add_arguments"):
            module.add_arguments(group)
    options = parser.parse_args()
    if unknown := set(options.names) - set(_BENCHMARKS):
        parser.error(f"there is no benchmark called {min(unknown)}")
    if fault := reports.fault_in(options):
        parser.error(fault)
    print(_hardware())
    for name in options.names or _BENCHMARKS:
        print(f"\n## {name}\n")
        _BENCHMARKS[name].run(options)
        sys.stdout.flush()


def _hardware() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (
        f"{named[1] if named else platform.machine()}, {cores} cores, {memory / 1e9:.0f} GB; "
        f"{platform.system()}, Python {platform.python_version()}"
    )


if __name__ == "__main__":
    _main()
