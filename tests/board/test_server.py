"""The board's answers over HTTP. Nothing here listens or connects beyond loopback."""

import http.client
import json
import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

import numpy
import pytest
import zxingcpp

from scorekeeper.board import addresses, server
from tests.conftest import files_in

URL = re.compile(r"http://127\.0\.0\.1:\d+/\w{16}/")


def fetch(url, method="GET", body=None, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=30)
    connection.request(method, url.removeprefix(f"http://{parts.netloc}"), body, headers)
    reply = connection.getresponse()
    reply.text = reply.read().decode()
    connection.close()
    return reply


def test_it_gives_what_the_commands_give_and_changes_nothing(table, board):
    table("hand cy ana dee")
    next((table.home / "mirror").glob("session*")).write_text("damaged")
    before = files_in(table.home)
    shown, answer = (json.loads(fetch(board.url() + path).text) for path in ("table.json", "ask?q=who+deals"))
    for line in ("ana won", "undo", "end", "2s clear from now on"):
        assert fetch(f"{board.url()}ask?q={quote(line)}").status == 200
    assert files_in(table.home) == before
    assert (shown, answer) == (table.json("next"), table.json("ask who deals"))


def test_it_follows_the_league_from_before_there_is_one(sk, board):
    def now():
        return json.loads(fetch(board.url() + "table.json").text)

    assert now() == {"session": None} and "No game yet" in fetch(board.url()).text and not sk.home.exists()
    for line in ("start Ana Ben Cy", "hand 12", "players rename Ana Anna", "undo", "hand 21", "end", "start --again"):
        sk(line)
        assert now() == sk.json("standings")
    sk("delete 2")
    assert now()["session"]["id"] == 1


def test_an_unreadable_league_is_said_without_the_hosts_paths(table, board):
    kept = files_in(table.home)
    for path in kept:
        path.write_text("ruined")
    replies = [fetch(board.url() + path) for path in ("", "table.json", "ask?q=who+deals")]
    assert [reply.status for reply in replies] == [200, 503, 503]
    assert all("cannot be read" in reply.text and str(table.home) not in reply.text for reply in replies)
    for path, content in kept.items():
        path.write_bytes(content)
    assert "Hand 1" in fetch(board.url()).text


def test_only_its_own_paths_and_only_reading(table, board):
    url = board.url()
    root = url.removesuffix(board.key + "/")
    outside = [root, url[:-2] + "/", root + "table.json", root + "%ff/", url + "../", url + "static/x"]
    assert {fetch(each).status for each in outside} == {404}
    assert "ask the host" in fetch(root).text and root[:-1] + fetch(url[:-1]).headers["Location"] == url
    methods = ("POST", "PUT", "DELETE", "PATCH", "OPTIONS", "TRACE")
    assert {fetch(url + path, method).status for method in methods for path in ("", "table.json", "ask")} == {405}
    head = fetch(url, "HEAD")
    assert (head.status, head.text) == (200, "")


def test_every_reply_has_a_policy_and_no_referrer(table, board):
    for path in ("", "table.json", "ask?q=who+deals", "ask", "nothing"):
        headers = fetch(board.url() + path).headers
        assert headers["Referrer-Policy"] == "no-referrer"
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]


def test_too_much_is_refused(table, board):
    long = fetch(board.url() + "ask?q=" + "x" * 501)
    assert (long.status, json.loads(long.text)["error"]["code"]) == (400, "limit")
    assert fetch(board.url() + "ask?q=" + quote("太" * 500)).status == 200
    assert fetch(board.url(), Cookie="x" * 33_000).status == 431
    assert fetch(board.url(), **{"Content-Length": "100000000"}).status == 413


def test_an_unchanged_table_is_not_sent_again(table, board):
    seen = {"If-None-Match": fetch(board.url() + "panels").headers["ETag"]}
    assert fetch(board.url() + "panels", **seen).status == 304
    table("out cy")
    assert "Out 1st" in fetch(board.url() + "panels", **seen).text


def test_in_the_shell_it_serves_quietly_until_control_c(table, host):
    assert URL.fullmatch(host.url) and "Ana" in fetch(host.url).text
    assert fetch(host.url + "nothing").status == 404
    host.send_signal(signal.SIGINT)
    assert (host.communicate(timeout=30), host.returncode) == (("", ""), 0)


def test_it_listens_on_loopback_alone(sk, monkeypatch):
    bound, create = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda address: bound.append(address[0]) or create(address))
    server.Board(sk.home).stop()
    assert bound == ["127.0.0.1"]


def test_the_addresses_last_twelve_hours_unless_withdrawn(table, say, wait):
    def urls(flags=""):
        return URL.findall(say(f"board --scoring {flags}").out)

    first = urls()
    assert len(set(first)) == 2 and urls() == first
    assert sys.platform == "win32" or (table.home / "board.json").stat().st_mode & 0o077 == 0
    assert first[1].split("/")[-2] not in table("export --all").out
    second = urls("--new-address")
    assert set(first).isdisjoint(second) and urls() == second
    wait(13 * 3600)
    assert set(second).isdisjoint(urls())


def test_stalled_connections_block_nobody(table, board):
    stalled = [socket.create_connection((server.LOOPBACK, board.port)) for _ in range(230)]
    for each in stalled[-100:]:
        each.sendall(b"GET / HT")
    assert fetch(board.url()).status == 200
    stalled[0].settimeout(4)
    assert stalled[0].recv(1) == b""
    for each in stalled:
        each.close()


def test_a_port_in_use(table, board):
    assert f"Port {board.port} is in use" in table.refuses(f"board --port {board.port}", code="bad-port")


def test_at_the_prompt_it_writes_nothing_and_ends_with_it(table, play):
    terminal = play().enter("board")
    url = URL.search(terminal.text)[0]
    terminal.type("cy an").asks("> cy an")
    seen = len(terminal.raw)
    assert [fetch(url + path).status for path in ("", "nothing", "ask?q=" + "x" * 600)] == [200, 404, 400]
    terminal.type("a").asks("> cy ana")
    assert "404" not in terminal.raw[seen:] and "GET" not in terminal.raw[seen:]
    terminal.type(" dee\r").sees("Hand 2:")
    assert json.loads(fetch(url + "table.json").text)["hands"][0]["order"][0] == "Cy"
    assert URL.findall(terminal.enter("board").raw)[-1] == url
    assert terminal.type("quit\r").finish() == 0
    with pytest.raises(ConnectionError):
        fetch(url)


def test_it_can_be_taken_down(table, say):
    assert "The board is down" in say("board", "board --stop").text
    table.refuses("board --stop", code="not-here")


@pytest.fixture
def adapters(monkeypatch):
    """`--share` listens on loopback, and this machine seems to have the adapters that are put in the dict."""
    named = {}
    monkeypatch.setattr(server, "EVERY_ADDRESS", server.LOOPBACK)
    monkeypatch.setattr(addresses, "default_route_address", lambda: named.get("wlan0"))
    monkeypatch.setattr(
        addresses.ifaddr,
        "get_adapters",
        lambda: [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in named.items()],
    )
    return named


def test_sharing_draws_the_address_and_says_who_can_see(table, say, adapters):
    adapters.update(
        lo="127.0.0.1", docker0="172.17.0.1", unplugged="192.168.0.5", wlan0="192.168.1.20", six=("fe80::1", 0, 2)
    )
    said = say("board --share")
    url = re.search(r"http://\S+", said.out)[0]
    assert url.startswith("http://192.168.1.20:") and "Anyone on this network" in said.text
    drawn = [line for line in said.out.splitlines() if line.startswith("██")]
    dark = [[int(block not in light) for block in line] for line in drawn for light in ("█▀", "█▄")]
    picture = (255 - 255 * numpy.array(dark, "uint8")).repeat(4, 0).repeat(4, 1)
    assert zxingcpp.read_barcode(picture).text == url and not numpy.any(dark[:4]) and any(dark[4])
    assert "put 192.168.0.5 or 172.17.0.1 in place" in said.text
    assert "can record, correct and undo" in say("board --share --scoring").text


def test_sharing_with_no_network(table, say, adapters):
    said = say("board --share").text
    assert "on no network" in said and URL.search(said)


def test_a_hand_loads_none_of_it(table):
    command = [sys.executable, "-X", "importtime", "-m", "scorekeeper", "hand", "123"]
    loaded = set(re.findall(r"\| +([\w.]+)", subprocess.run(command, capture_output=True, text=True).stderr))
    assert "tinydb" in loaded
    assert not loaded & {"scorekeeper.board", "flask", "werkzeug", "waitress", "segno", "ifaddr", "jinja2"}


def test_each_pages_questions_lean_on_its_own(table, play):
    table("hand 3 1 4")
    url = URL.search(play().enter("board").text)[0]

    def ask(page, question):
        return json.loads(fetch(f"{url}ask?page={page}&q={quote(question)}").text)["answer"]

    ask("a", "can i play a 9 on a 7"), ask("b", "can i play a 4 on a 3")
    assert "a 9 does not beat a king" in ask("a", "and on a king?")
    assert "Who is asking" in ask("b", "who do i give cards to") and "Ben gives Cy" in ask("b", "ben")
    assert [text for text in map(ask, "cccc", ["rules", "help", "do 8s clear", "cy won"]) if "`" in text] == []
    assert table.json("next")["out"] == []
