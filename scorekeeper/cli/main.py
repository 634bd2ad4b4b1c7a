"""The process: its streams, its arguments and its exit."""

import atexit
import gc
import os
import signal
import sys
from contextlib import suppress


def _as_typed(argument: str) -> str:
    """Under a non-UTF-8 locale Python escapes the bytes it cannot read. Most often they are UTF-8."""
    try:
        return argument.encode("utf-8", "surrogateescape").decode()
    except UnicodeError:
        return argument


def _run() -> int:
    from scorekeeper.cli.desk import Desk
    from scorekeeper.cli.runner import run
    from scorekeeper.views import screen

    screen.prepare_streams()
    if (request := os.environ.get("_SCOREKEEPER_COMPLETE", "")).startswith("complete_"):
        from scorekeeper.cli import shells

        reply, code = shells.complete(request)
        screen.write(sys.stdout, reply)
        return code
    desk = Desk()
    try:
        try:
            return run(desk, [_as_typed(argument) for argument in sys.argv[1:]])
        finally:
            # The outcome is settled, and a late Ctrl-C must not turn it into another exit code.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
    except KeyboardInterrupt:
        return 0 if desk.saves else 1


def main() -> None:
    # Start-up is most of a command's time, and much of that is the collector walking fresh imports.
    gc.disable()
    try:
        code = _run()
    except KeyboardInterrupt:
        code = 1
    # Python collects once more on its way out, which would walk them after all.
    gc.freeze()
    sys.exit(code)


def program() -> None:
    """`main`, as a process of its own. It ends without taking every module apart, which would add to each wait."""
    try:
        main()
    except SystemExit as leaving:
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(int(leaving.code or 0))
