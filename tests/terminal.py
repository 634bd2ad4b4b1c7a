"""The program on a real pseudo-terminal, with a screen to read."""

import os
import time

import pexpect
import pyte

from tests.conftest import PROGRAM


class Terminal:
    def __init__(self, home, *arguments, columns=80, rows=24, program=PROGRAM, **environment):
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.Stream(self.screen)
        self.raw = ""
        self.child = pexpect.spawn(
            program[0],
            [*program[1:], *arguments],
            env=inherited | {"SCOREKEEPER_HOME": str(home), "TERM": "xterm-256color"} | environment,
            dimensions=(rows, columns),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return " ".join(" ".join(self.lines).split())

    @property
    def current_line(self):
        return self.lines[self.screen.cursor.y]

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.lines)
            try:
                chunk = self.child.read_nonblocking(65536, timeout=0.05)
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                assert condition(), "\n".join(self.lines)
                break
            self.raw += chunk
            self.stream.feed(chunk)
        return self

    def sees(self, text):
        return self.until(lambda: text in self.text)

    def asks(self, ending):
        return self.until(lambda: self.current_line.endswith(ending))

    def type(self, keys):
        self.child.send(keys)
        return self

    def enter(self, line, then=">"):
        """Type a line at the prompt, and wait for the next prompt or question."""
        self.asks(">")
        seen = len(self.raw)
        self.type(line + "\r")
        return self.until(lambda: f"> {line}\r\n" in self.raw[seen:] and self.current_line.endswith(then))

    def finish(self):
        self.child.expect(pexpect.EOF, timeout=30)
        self.child.close()
        return self.child.exitstatus
