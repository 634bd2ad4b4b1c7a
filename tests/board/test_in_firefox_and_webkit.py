"""The pages in the other two engines, against the real server. Screenshots are left in each test's folder.

Firefox needs `geckodriver` on the PATH. WebKitGTK needs `WebKitWebDriver`, and a screen such as `xvfb-run` gives.
"""

import base64
import os
import re
import shutil
import subprocess

import pytest

from tests.conftest import orders

ENTER = "\ue007"  # WebDriver's code for the key.
EIGHT = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Henrietta", "Maximilian"]


def start_firefox():
    if not (program := shutil.which("geckodriver")):
        pytest.skip("no geckodriver is installed")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program))


def start_webkit():
    if not ((program := shutil.which("WebKitWebDriver")) and os.environ.get("DISPLAY")):
        pytest.skip("no WebKitWebDriver is installed, or there is no screen")
    from selenium import webdriver

    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program))


@pytest.fixture(scope="module", params=[start_firefox, start_webkit], ids=["firefox", "webkit"])
def browser(request):
    with request.param() as driver:
        yield driver


def until(browser, condition):
    """The pages redraw themselves, so an element that was just found may be gone."""
    from selenium.common import WebDriverException
    from selenium.webdriver.support.wait import WebDriverWait

    return WebDriverWait(browser, 30, 0.1, [WebDriverException]).until(lambda _: condition())


def sees(browser, part, text):
    until(browser, lambda: text in " ".join(browser.find_element("css selector", part).text.split()))


def tap(browser, *labels):
    for label in labels:
        button = f"//button[normalize-space()='{label}' and not(@disabled) and not(ancestor::*[@hidden])]"
        until(browser, lambda button=button: browser.find_element("xpath", button).click() is None)


def test_the_board_follows_the_table_and_answers(sk, board, browser, tmp_path):
    sk.do("start " + " ".join(EIGHT), "rules set twos=clears")
    browser.set_window_size(1920, 1080)
    browser.get(board.url())
    sk.do("hand 3142567", "hand 1325467")
    sees(browser, "#next", "Maximilian gives Ana their 2 best cards")
    browser.find_element("css selector", "form input").send_keys("can i play a 9 on a 7", ENTER)
    sees(browser, "#answer", "a 9 beats a 7")
    browser.save_screenshot(tmp_path / "board.png")
    assert browser.execute_script("return document.documentElement.scrollHeight <= innerHeight")


def test_a_hand_is_tapped_in_and_undone(sk, scoring, browser, tmp_path):
    sk("start Ana Ben Cy Dee Eli")
    browser.set_window_size(360, 740)
    browser.get(scoring.scoring_url())
    for name in ("Cy", "Ana", "Dee", "Ben"):
        tap(browser, name)
        sees(browser, "#said", name)
    sees(browser, "#steps", "Eli gives Cy their 2 best cards")
    browser.save_screenshot(tmp_path / "scorer.png")
    assert orders(sk.json("next")) == ["Cy Ana Dee Ben Eli"]
    tap(browser, "Undo")
    sees(browser, "#said", "Takes back")
    assert orders(sk.json("next")) == []


def test_the_rules_card_prints_on_one_upright_sheet(table, browser, tmp_path):
    if browser.name != "firefox" or not shutil.which("pdfinfo"):
        pytest.skip("WebKitGTK's driver cannot print, or there is no pdfinfo to read what was printed")
    table.do("start --again --rules daifugo", "rules card -o card.html")
    browser.get((tmp_path / "card.html").as_uri())
    (tmp_path / "card.pdf").write_bytes(base64.b64decode(browser.print_page()))
    facts = subprocess.check_output(["pdfinfo", tmp_path / "card.pdf"], text=True)
    pages, width, height = re.search(r"Pages: +(\d+).*Page size: +([\d.]+) x ([\d.]+)", facts, re.DOTALL).groups()
    assert pages == "1" and float(width) < float(height)
