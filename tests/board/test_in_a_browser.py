"""The page in headless Chromium, against the real server. Screenshots are left in each test's folder."""

import signal

import pytest
from playwright.sync_api import expect

from tests.browsing import broken_words, lightness, line_colours, page_size

TV, PHONE = {"width": 1920, "height": 1080}, {"width": 360, "height": 740}
EIGHT = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Henrietta", "Maximilian"]
SIXTEEN = [f"Alexandra Montgomery Featherstonehaugh {letter}" for letter in "ABCDEFGHIJKLMNOP"]
expect.set_options(timeout=30_000)


@pytest.fixture
def visit(browser):
    """Opens a page, which must ask for nothing outside its address and break no policy."""
    tabs, strays = [], []

    def open_page(url, size=TV, scheme="light"):
        tab = browser.new_page(viewport=size, color_scheme=scheme)
        tab.on("request", lambda request: request.url.startswith((url, "data:")) or strays.append(request.url))
        tab.on("console", lambda message: "Security Policy" in message.text and strays.append(message.text))
        tab.on("pageerror", strays.append)
        tab.goto(url)
        tabs.append(tab)
        return tab

    yield open_page
    for tab in tabs:
        tab.close()
    assert strays == []


def test_it_follows_an_evening_and_keeps_a_half_typed_question(sk, board, visit):
    tab = visit(board.url())
    expect(tab.locator("h1")).to_have_text("No game yet")
    tab.keyboard.press("Tab")
    tab.keyboard.type("who de")
    for line, part, text in [
        ("start Ana Ben Cy Dee --set twos=clears", "#rules", "clear"),
        ("hand cy ana dee", "#next", "Ben gives Cy their 2 best cards"),
        ("out dee", ".card.out", "Dee"),
        ("undo 2", "#next", "Nobody swaps in the first hand"),
        ("hand ben ana dee", "#standings tbody tr:first-child", "Ben"),
    ]:
        sk(line)
        expect(tab.locator(part)).to_contain_text(text)
    tab.keyboard.type("als?\n")
    expect(tab.locator("#answer")).to_contain_text("Cy deals")
    sk("end")
    expect(tab.locator("h1")).to_have_text("Ben wins")
    expect(tab.locator("#news")).to_contain_text("It is over")
    expect(tab.get_by_label("Ask the referee").last).to_have_value("who deals?")


def test_it_says_when_the_host_is_away_and_catches_up(table, host, visit, tmp_path):
    tab = visit(host.url)
    host.send_signal(signal.SIGSTOP)
    expect(tab.get_by_role("alert")).to_contain_text("The host has gone away")
    tab.screenshot(path=tmp_path / "away.png")
    table("hand 123")
    host.send_signal(signal.SIGCONT)
    expect(tab.locator("h1")).to_have_text("Hand 2")
    expect(tab.locator("#away")).to_be_empty()


def test_text_stays_text(sk, board, visit):
    tab = visit(board.url())
    sk("start --name", '"><img src=x>', "<script>alert(1)</script>", "<b>Bo", "{{7*7}}")
    sk.do("rules note '<i>Hats</i> are worn'", "hand 12")
    for text in ("<script>alert(1)</script>", "{{7*7}}", '"><img src=x>', "<i>Hats</i>", "Hand 2"):
        expect(tab.locator("main")).to_contain_text(text)
    tab.fill("#question", "who deals?")
    tab.click("button")
    expect(tab.locator("#answer")).to_contain_text("{{7*7}} deals")
    tab.fill("#question", "are hats worn?")
    tab.click("button")
    expect(tab.locator("#answer")).to_contain_text("<i>Hats</i>")
    assert tab.locator("main img, main script, main i:not(.dot)").count() == 0


@pytest.mark.parametrize(("preset", "scheme"), [("classic", "light"), ("daifugo", "dark")])
def test_eight_fit_on_a_tv(sk, board, visit, tmp_path, preset, scheme):
    sk(f"start --rules {preset}", *EIGHT)
    sk.do("hand 7823451", "hand 8712345", "out 3")
    tab = visit(board.url(), TV, scheme)
    tab.screenshot(path=tmp_path / "tv.png")
    assert page_size(tab) == list(TV.values()) and broken_words(tab) == []
    assert tab.locator(".panel").evaluate_all("all => all.filter((p) => p.scrollHeight > p.clientHeight + 1)") == []
    sizes = tab.locator(".player, .swap, #standings tbody th").evaluate_all(
        "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes) >= 24
    ink, paper = lightness(tab)
    assert (ink > paper) == (scheme == "dark")


def test_sixteen_long_names_fit_in_one_hand(sk, board, visit, tmp_path):
    sk("start", *SIXTEEN)
    sk.do("hand 1 ... 16", "hand 2 3 ... 4", "out 5")
    tab = visit(board.url(), PHONE)
    tab.screenshot(path=tmp_path / "phone.png", full_page=True)
    assert page_size(tab)[0] == PHONE["width"] and broken_words(tab) == []
    assert len(set(line_colours(tab))) == len(set(tab.locator(".series text").all_text_contents())) == 16
