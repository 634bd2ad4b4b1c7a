import itertools
import re
import shutil

import pytest

from scorekeeper.rules.catalogue import CATALOGUE

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
SCRIPT = "<script>alert(1)</script>"


@pytest.fixture
def pages(sk, tmp_path):
    sk("start --name", "<img src=x>", SCRIPT, "Zoë", "太郎", "A name that runs to all forty characters")
    sk.do("rules note '<i>Hats'", "hand 123", "join Eli", "hand 5!432", "start --again", "hand 2134")
    sk.do("export 1 -o session.html", "export --all -o league.html")
    return [tmp_path / "session.html", tmp_path / "league.html"]


def test_pages_escape_text_and_refer_to_nothing(pages):
    for page in (path.read_text("utf-8") for path in pages):
        assert "&lt;script&gt;" in page and "&lt;i&gt;Hats" in page and "(foul)" in page and "<svg" in page
        assert not any(text in page for text in ("<script", "<img", "<link", "http:", "https:", "url("))


def test_pages_with_no_hands(table):
    assert "No hands" in table("export --format html").out and "No hands" in table("export --all --format html").out


@pytest.mark.skipif(BROWSER is None, reason="no Chromium is installed")
def test_pages_in_a_browser(pages, tmp_path):
    from playwright.sync_api import sync_playwright

    def lightness(tab):
        colours = tab.evaluate(
            "[getComputedStyle(document.body).color, getComputedStyle(document.body).backgroundColor]"
        )
        return [int(colour.split("(")[1].split(",")[0]) for colour in colours]

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER)
        for path in pages:
            for width in (360, 1200):
                tab, requests = browser.new_page(viewport={"width": width, "height": 800}), []
                tab.on("request", lambda request, requests=requests: requests.append(request.url))
                tab.goto(path.as_uri())
                assert requests == [path.as_uri()]
                assert SCRIPT in tab.inner_text("table") and tab.locator("svg .series").count() == 5
                assert tab.evaluate("document.documentElement.scrollWidth") <= width
                assert tab.locator("table").bounding_box()["width"] <= width
                tab.screenshot(path=tmp_path / f"{path.stem}-{width}.png", full_page=True)
                tab.emulate_media(color_scheme="dark")
                ink, paper = lightness(tab)
                assert ink > 200 and paper < 50
                tab.emulate_media(media="print")
                assert lightness(tab)[0] < 50
        browser.close()


@pytest.mark.skipif(BROWSER is None, reason="no Chromium is installed")
def test_the_rules_card_prints_on_one_sheet(table, tmp_path):
    from playwright.sync_api import sync_playwright

    table.do("start --again --rules daifugo", "rules card -o few.html")
    table.do("rules set " + " ".join(f"{name}=on" for name in CATALOGUE))
    table.do(*(f"rules add own-{n} --cards 9 --does skips,reverses" for n in range(20)), "rules card -o many.html")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=BROWSER).new_page()
        for name, paper in itertools.product(("few", "many"), ("A4", "Letter")):
            tab.goto((tmp_path / f"{name}.html").as_uri())
            assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper))) == 1
