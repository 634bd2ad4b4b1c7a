"""What a page looks like in Chromium."""

_BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/[A-Za-z]+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set(Array.from(range.getClientRects(), (box) => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def broken_words(tab):
    """Those that are split over two lines."""
    return tab.evaluate(_BROKEN_WORDS)


def lightness(tab):
    """Of the ink, and of the paper, from 0 to 255."""
    colours = tab.evaluate("[getComputedStyle(document.body).color, getComputedStyle(document.body).backgroundColor]")
    return [int(colour.split("(")[1].split(",")[0]) for colour in colours]


def page_size(tab):
    return tab.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")


def line_colours(tab):
    return tab.locator(".series path").evaluate_all("paths => paths.map((path) => getComputedStyle(path).stroke)")
