"""The `reliability` command. It imports nothing until it must, so that help comes at once."""

import gc
import os
import sys

_HELP = """\
Reliability measures how often an organisation's facts, promises and predictions turn out right.

usage: reliability COMMAND [OPTIONS]

  demo      make a report on the bundled, fictional sample, then serve it
  serve     run the site, a worker and the timer until Ctrl-C
  report    publish a report on a subject, or print the stored one
  analyse   check the documents that you name, without publishing anything
  evaluate  measure the panel against a labelled file, or the bundled suite
  replay    judge a report's stored evidence again, and list the verdicts that would change
  verify    check an evidence bundle, or the database, against its hash chain
  doctor    check the set-up, and say how to mend what is wrong
  backup    copy the database to one file
  restore   fill an empty database from a backup, and verify it
  timer     run the timer alone
  import_records
            import official data on companies' targets or on countries

`reliability COMMAND --help` gives a command's options. Django's own commands, such as
createsuperuser, work too: `reliability help` lists them.
"""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(_HELP, end="")
        return
    if arguments == ["--version"]:
        from importlib.metadata import version

        print(version("reliability-api"))
        return
    # Importing makes many objects and little garbage, so frequent collections slow the start.
    gc.set_threshold(50_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reliability.settings")
    try:
        from reliability.launch import launch

        launch(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to carry on.", file=sys.stderr, flush=True)
        os._exit(130)  # without waiting for the threads that are waiting for a model or a site
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
