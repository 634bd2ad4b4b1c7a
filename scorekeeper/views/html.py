"""Filling in the templates, which the board and the exported pages share."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from scorekeeper.phrasing import counted, figure, listing
from scorekeeper.views import chart, rules_card, sentences


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("scorekeeper.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    helpers = {"counted": counted, "listing": listing, "order_of": sentences.finishing_order, "frame": chart}
    environment.globals.update(helpers, house_rules=rules_card.in_brief, figure=figure, asides=sentences.asides)
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)
