"""Members' text stays text in Markdown, in our own markup and in a chart."""

import html

import pyromark
import pytest
from lxml import etree

from pages.shared import text
from socroles_core.charts.style import plain

MARKED = ["![x](http://127.0.0.1:9/b.png)", "<b>bold</b> &amp; <a href='x'>", "**b** _i_ `c` # 1.", "[a]: b"]


def parsed(markup):
    """Its elements' names, and what a reader sees."""
    body = etree.HTML(markup).find("body")
    return [node.tag for node in body.iterdescendants()], "".join(body.itertext()).strip().replace("\u2060", "")


@pytest.mark.parametrize("typed", MARKED)
def test_in_markdown(typed):
    assert parsed(pyromark.html(text.escaped(typed))) == (["p"], typed)


@pytest.mark.parametrize("typed", MARKED)
def test_in_our_own_markup(typed, monkeypatch):
    monkeypatch.setattr(text.st, "html", (sent := []).append)
    text.quiet(typed)
    assert parsed(sent[0]) == (["div"], typed)


@pytest.mark.parametrize("typed", [*MARKED, "%{x}"])
def test_in_a_chart(typed):
    assert not any(mark in plain(typed) for mark in ("<", "%{"))
    assert html.unescape(plain(typed)) == typed
