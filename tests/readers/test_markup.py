import pytest
from hypothesis import given
from hypothesis import strategies as st

from socroles_core.readers.io.markup import from_html, from_markdown


@pytest.mark.parametrize(
    ("markup", "text", "media"),
    [
        ("<p>One.</p><p>Two<br>three &amp;\nfour</p>", "One.\n\nTwo\nthree & four", "status"),
        ('<aside class="quote"><img src="a.png"><p>Theirs</p></aside>Mine', "Mine", "status"),
        ('Fine <img class="emoji" src="s.png" alt=":smile:">', "Fine :smile:", "status"),
        ('<a class="lightbox" href="a"><img src="a"><span>a.png 3 KB</span></a>', "", "photo"),
        ('<aside class="onebox"><img src="t.png">Their page</aside>', "", "link"),
        ('<iframe src="https://www.youtube.com/embed/x"></iframe>', "", "video"),
        ("<div>" * 5000 + "Deep", "Deep", "status"),
        ("<p>Try <code>kill all</code> now</p>", "Try now", "status"),
        ("", "", "status"),
    ],
    ids=lambda value: value[:20],
)
def test_html(markup, text, media):
    assert from_html(markup)[:2] == (text, media)


@pytest.mark.parametrize(
    ("markup", "text", "media"),
    [
        ("> Theirs\nstill theirs\n\n# Mine\n- **bold _and_** `x`", "Mine\n\nbold and", "status"),
        ("> Theirs\nMy answer", "My answer", "status"),
        ("Try:\n\n    code()\n\n```\nmore\n```\nDone", "Try:\n\nDone", "status"),
        ("snake_case_name, 2*3*4 and a[i] < b", "snake_case_name, 2*3*4 and a[i] < b", "status"),
        ("[The page](https://x.org/a_(b)).", "The page.", "link"),
        ("[quote=a]x[quote]y[/quote]z[/quote][b]Mine[/b] [img]a[/img]", "Mine", "photo"),
        ("- item\n  > quote\n- two", "item\n\ntwo", "status"),
        ("Try `kill all` now", "Try now", "status"),
        ("I don`t know, it`s a List<T> or a <title>", "I don`t know, it`s a List<T> or a <title>", "status"),
        ("<!-- Describe the bug -->\nIt fails\n\n[edit]: still", "It fails\n\n[edit]: still", "status"),
        ("[Write](http://x.org/?subject=a b)", "Write", "link"),
        (">!secret!< >.<", "secret >.<", "status"),
        ("See https://youtu.be/x now", "See now", "video"),
    ],
)
def test_markdown_and_bbcode(markup, text, media):
    assert from_markdown(markup)[:2] == (text, media)


def test_a_long_text_keeps_every_word():
    words = [f"*word{number}*" for number in range(3000)]
    assert from_markdown(" ".join(words)).text.split() == [word.strip("*") for word in words]


def test_in_chat_a_quotation_ends_with_its_line():
    assert from_markdown("> Theirs\nMine\n>>> Theirs\nto the end", chat=True).text == "Mine"


def test_mentions_are_neither_addresses_nor_quoted():
    assert from_markdown("> @zed\n\n@ana's idea, @Zoé. Mail me@example.org, @ana").mentions == ["ana", "Zoé"]


@given(st.lists(st.sampled_from([*"<>[]()*_`&\n\0@", "<p>", "[b]", "[/b]", "&#xD800;", "</pre>"])).map("".join))
def test_words_before_any_markup_are_kept(noise):
    for clean in (from_html, from_markdown):
        assert clean(f"Kept\n\n{noise}").text.encode().startswith(b"Kept")
