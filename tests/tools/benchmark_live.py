"""Times what stays open: the prompt and the board. The board's CPU is read from Linux's /proc.

python -m tests.tools.benchmark_live
"""

import http.client
import json
import multiprocessing
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

PROGRAM = str(Path(sys.executable).parent / "scorekeeper")
PEOPLE = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
AT_THE_PROMPT = {
    "a whole hand": ["1234567"],
    "the closing player": list("1234567"),
    "plain speech": ["Ana won, then Ben, Cy, Dee, Eli, Fay and Gus, and Hal came last"],
    "a question": ["can I play a pair of nines on two 7s?", "1234567"],
}
POLL_SECONDS, IDLE_SECONDS = 0.5, 20


def fill(home, keys):
    lines = "\n".join(["start " + " ".join(PEOPLE[:8]), *keys * 190])
    subprocess.run([PROGRAM, "--home", home, "play"], input=lines.encode(), stdout=subprocess.DEVNULL, check=True)


def show(label, waits):
    print(f"{label:36}{statistics.median(waits):6.0f} ms   (first {waits[0]:.0f}, slowest {max(waits):.0f})")


def poll(url, delay):
    """What board.js does."""
    connection, version = http.client.HTTPConnection(urlsplit(url).netloc), ""
    time.sleep(delay)
    while True:
        connection.request("GET", urlsplit(url).path + "panels", headers={"If-None-Match": version})
        reply = connection.getresponse()
        reply.read()
        if reply.status not in (200, 304):
            os._exit(1)
        version = reply.headers.get("ETag", version)
        time.sleep(POLL_SECONDS)


def poll_as_many(url, count):
    threading.excepthook = lambda _: os._exit(1)
    for page in range(count):
        threading.Thread(target=poll, args=(url, POLL_SECONDS * page / count), daemon=True).start()
    threading.Event().wait()


@contextmanager
def open_pages(url, count):
    pages = multiprocessing.Process(target=poll_as_many, args=(url, count))
    pages.start()
    time.sleep(2)
    try:
        yield
        assert pages.is_alive(), "a page's request failed"
    finally:
        pages.kill()


def key_echo(home):
    """From a key to its echo, with the preview on, through ten spoken hands of eight."""
    import pexpect

    fill(home, AT_THE_PROMPT["a whole hand"])
    child = pexpect.spawn(PROGRAM, ["--home", str(home), "play"], env=os.environ | {"TERM": "xterm-256color"})
    child.delaybeforesend = child.delayafterread = None
    child.expect_exact(" Hand 191:")
    waits = []
    for key in f"{AT_THE_PROMPT['plain speech'][0]}\r" * 10:
        time.sleep(0.1)
        child.expect([rb"(?s).+", pexpect.TIMEOUT], timeout=0)
        began = time.perf_counter()
        child.send(key)
        child.expect(rb"(?s).+")
        waits += [] if key == "\r" else [(time.perf_counter() - began) * 1000]
    child.close(force=True)
    show("a key, with the preview", waits)


def prompt_latency(home, name, pages=0):
    """From Enter to the redrawn bar, over hands 191 to 210 of a session of eight."""
    import pexpect

    keys, waits, url = AT_THE_PROMPT[name], [], None
    timed_key = keys[0 if name == "a question" else -1]
    fill(home, keys)
    child = pexpect.spawn(PROGRAM, ["--home", str(home), "play"], env=os.environ | {"TERM": "xterm-256color"})
    child.delaybeforesend = child.delayafterread = None
    child.expect_exact(" Hand 191:")
    if pages:
        child.send("board\r")
        child.expect(rb"http://[\d.:]+/\w+/")
        url = child.after.decode()
    with open_pages(url, pages):
        for hand in range(192, 212):
            for key in keys:
                child.send(key)
                # Ten keys a second: for the first line, while the wording loads, and while pages fetch the last hand.
                time.sleep(0.1 * (len(key) if hand == 192 or pages else 1))
                began = time.perf_counter()
                child.send("\r")
                child.expect_exact(f"> {key}\r\n")
                child.expect(rb"Hand \d+:  \d[^>]*>")
                waits += [(time.perf_counter() - began) * 1000] * (key == timed_key)
            assert f"Hand {hand}:".encode() in child.after
    child.close()
    show(f"prompt, {name}" + (f", {pages} pages" if pages else ""), waits)


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def idle_cpu(pid, url, pages):
    with open_pages(url, pages):
        before = cpu_seconds(pid)
        time.sleep(IDLE_SECONDS)
        print(f"{f'idle board, {pages} pages':36}{(cpu_seconds(pid) - before) / IDLE_SECONDS:8.1%} of a core")


def page_latency(home, url):
    """From a hand's being saved to its showing in Chromium."""
    from playwright.sync_api import sync_playwright

    from scorekeeper import Scorekeeper

    table, dice, waits = Scorekeeper(home).table(), random.Random(1), []
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.goto(url)
        for hand in range(192, 212):
            time.sleep(dice.uniform(0, POLL_SECONDS))
            table.hand("1234567")
            began = time.perf_counter()
            tab.wait_for_function("(text) => document.querySelector('h1').textContent === text", arg=f"Hand {hand}")
            waits.append((time.perf_counter() - began) * 1000)
    show("a hand shows on the page", waits)


def tap_latency(url, scoring_url):
    """From a tap's request to its reply, which has the page's buttons drawn afresh. Thirty pages are open."""
    connection, path, waits = http.client.HTTPConnection(urlsplit(url).netloc), urlsplit(scoring_url).path, []
    connection.request("GET", path + "table.json")
    reply = connection.getresponse()
    reply.read()
    with open_pages(url, 30):
        for player in "1234567" * 6:
            time.sleep(0.4)
            headers = {"Content-Type": "application/json", "If-Match": reply.headers["ETag"]}
            began = time.perf_counter()
            connection.request("POST", path + "tell", json.dumps({"line": f"out {player} --new", "page": "x"}), headers)
            reply = connection.getresponse()
            assert json.loads(reply.read())["outcome"] == "done"
            waits.append((time.perf_counter() - began) * 1000)
    show("a tap is confirmed, 30 pages", waits)


def report(folder):
    for name in AT_THE_PROMPT:
        prompt_latency(folder / name, name)
    key_echo(folder / "keys")
    prompt_latency(folder / "watched", "a whole hand", pages=30)
    fill(home := folder / "board", ["1234567"])
    with subprocess.Popen([PROGRAM, "--home", home, "--json", "board", "--scoring"], stdout=subprocess.PIPE) as board:
        try:
            url, scoring_url = json.loads(board.stdout.readline()).values()
            for pages in (0, 1, 30):
                idle_cpu(board.pid, url, pages)
            if shutil.which("chromium"):
                page_latency(home, url)
            tap_latency(url, scoring_url)
        finally:
            board.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report(Path(scratch))
