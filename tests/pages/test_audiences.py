"""Marked names, text and curation are planted, and looked for in every page and download of each audience."""

import io
import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from pages.shared import views
from pages.shared.opened import Opened
from socroles_core import View
from socroles_core.audience import Right
from socroles_core.audience.rights import VISIBLE, is_tunable
from socroles_core.audience.view import Withheld
from socroles_core.community import Community, Database
from socroles_core.export import report_html, results_zip
from socroles_core.features.sums.activity import Queries
from socroles_core.settings import Settings
from tests.builders import batch_of, message
from tests.pages.visiting import sent, visit_everything

MARKS = {
    Right.NAMES: "NAMEMARK|IDMARK|SECTIONMARK|LEXMARK",
    Right.TITLES: "TITLEMARK|LINKMARK|TAGMARK",
    Right.TEXT: "TEXTMARK",
    Right.FILES: "FILEMARK|MODELMARK",
    Right.CURATION: "LEFTOUT|MERGED|2031-02-03|not an attack",
    Right.HARSH_CLASSES: r"\b(Flamer|Critic)\b",
    Right.ATTACKS: r"known to be unfriendly|read as an attack|Raised by",
}
BULLY = "IDMARK3"


def rows(insult="You are an idiot."):
    authors = [f"IDMARK{number}" for number in range(9)] + ["IDMARK-LEFTOUT", "IDMARK-MERGED"]
    for number in range(330):
        author, starts = authors[number * 7 % 11], number % 4 == 0
        yield message(
            f"IDMARK-post-{number}",
            author,
            27 * (number // 4) * 4 + number % 4,
            thread_id=f"t{number // 4}" if number < 322 else f"t{number}",
            section=f"SECTIONMARK {number // 4 % 3}",
            title=f"TITLEMARK compost {number % 5}" if starts else None,
            tags=[f"TAGMARK {number // 4 % 2}"] if starts else None,
            url=f"https://example.org/LINKMARK/{number}",
            text=f"This is the TEXTMARK of it. {insult if author == BULLY else 'That is a good one.'}",
        )


def planted(**options):
    messages = list(rows(**options))
    members = [
        {"member_id": author, "name": author.replace("ID", "NAME")} for author in {row["author_id"] for row in messages}
    ]
    batch = batch_of(messages, members)
    batch.provenance.__dict__["notes"] = ("FILEMARK.csv was read.",)
    community = replace(batch.community(), name="FILEMARK")
    view = View(community).with_settings(
        {
            "roles.c": 2,
            "roles.restarts": 2,
            "map": {"author": "FILEMARK"},
            "lexicon": {"LEXMARK": 1, "good": 1},
            "scope.left_out": ["IDMARK-LEFTOUT"],
            "scope.merges": [["IDMARK1", "IDMARK-MERGED"]],
            "advice.reviewed": [{"shortlist": "moderators", "member_id": "IDMARK2", "through": "2031-02-03T00:00"}],
        }
    )
    own_rule = {"name": "Like NAMEMARK4", "when": {"activeness": ["high"]}}
    changes = {
        "tone.model": "/home/MODELMARK",
        "roles.names": view.roles.renamed({0: "As NAMEMARK5"}),
        "classes.rules": [*view.settings.classes.rules, own_rule],
    }
    for raised in view.to_read.entries.head(1).itertuples():
        changes["tone.verdicts"] = view.settings.tone.with_verdict(raised.message_id, raised.text_digest, False)
    return community, view.with_settings(changes)


def as_text(content):
    if isinstance(content, bytes) and content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return "".join(as_text(archive.read(name)) for name in archive.namelist())
    return content if isinstance(content, str) else content.decode()


def everything_shown(app, monkeypatch, community, view):
    downloads = {}
    monkeypatch.setattr(views, "download", lambda label, make, name, *_, **__: downloads.setdefault(name, make))
    space = app.run().session_state["workspace"]
    space.open(Opened(community, view))
    space.is_read_only = not view.may(Right.CURATION)
    shown = {}
    downloads.clear()  # those of the sample, which the first run showed
    for drawn, place in visit_everything(app, [BULLY, "IDMARK1", "IDMARK-LEFTOUT"]):
        assert not drawn.exception, place
        shown[place] = sent(drawn)
    return shown | {name: as_text(make()) for name, make in downloads.items()}


def found(shown, right):
    return sorted(place for place, content in shown.items() if re.search(MARKS[right], content))


@pytest.mark.slow
def test_the_owner_sees_every_mark(app, monkeypatch):
    shown = everything_shown(app, monkeypatch, *planted())
    assert [right for right in MARKS if not found(shown, right)] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pseudonyms", "public", "hidden"),
    [
        (True, False, Right.NAMES | Right.TITLES | Right.TEXT | Right.FILES),
        (False, True, ~Right.NAMES),
        (True, True, ~Right(0)),
    ],
)
def test_no_page_or_download_holds_a_mark_that_its_audience_may_not_see(app, monkeypatch, pseudonyms, public, hidden):
    community, view = planted()
    view = view.with_settings({"sharing.pseudonyms": pseudonyms})
    shown = everything_shown(app, monkeypatch, community, view.for_public() if public else view)
    assert {right: places for right in MARKS if right in hidden and (places := found(shown, right))} == {}


def test_the_report_holds_no_text_or_curation_and_does_not_name_the_hostile():
    view = planted()[1]
    assert BULLY in view.shortlist("attention").entries["member_id"].tolist()
    assert not re.search(f"{MARKS[Right.TEXT]}|{MARKS[Right.CURATION]}|MARK3", report_html(view))
    assert "NAMEMARK3" in report_html(view.with_settings({"sharing.harsh_names": "everywhere"}))


@pytest.mark.parametrize(("title", "public_title"), [("", "Community"), ("FILEMARK", "Community"), ("Club", "Club")])
@pytest.mark.slow
def test_only_a_title_that_the_owner_chose_is_public(title, public_title):
    view = planted()[1].with_settings({"sharing.title": title})
    public, masked = view.for_public(), view.with_settings({"sharing.pseudonyms": True})
    assert (view.title, public.title, masked.title) == (title or "FILEMARK", public_title, "Community")
    assert "FILEMARK" not in report_html(public) + report_html(masked)


def test_the_public_figures_are_the_same_whether_or_not_someone_attacks():
    hostile, calm = (planted(insult=words)[1].for_public() for words in ("You are an idiot.", "You are an early one."))
    tables = [zipfile.ZipFile(io.BytesIO(results_zip(view))).read("members.csv") for view in (hostile, calm)]
    assert tables[0] == tables[1]
    assert BULLY not in hostile.shortlist("moderators").entries["member_id"].tolist()


def test_the_public_cannot_try_names_on_roles_or_undo_what_the_owner_set():
    public = planted()[1].with_settings({"sharing.pseudonyms": True}).for_public()
    tried = public.with_settings(
        {
            "roles.names": public.roles.renamed({1: "Stranger"}),
            "sharing.pseudonyms": False,
            "scope.left_out": [],
            "seed": 4,
        }
    )
    assert "Stranger" not in tried.roles.names
    assert (tried.directory.is_masked, tried.settings.seed, len(tried.members)) == (True, 4, 9)


@pytest.mark.parametrize("audience", ["owner", "public", "pseudonyms"])
def test_the_directory_gives_and_searches_titles_and_text_for_the_owner_alone(audience):
    view = View(batch_of(rows()).community()).with_settings({"sharing.pseudonyms": audience == "pseudonyms"})
    view = view.for_public() if audience == "public" else view
    titles = view.directory.titles
    seen = [
        "TEXTMARK" in view.directory.messages([0, 1]).to_csv(),
        *(mark in titles.labelled(view.threads).to_csv() for mark in ("TITLEMARK", "LINKMARK", "TEXTMARK")),
        *(len(titles.rows_matching(mark)) > 0 for mark in ("TITLEMARK", "TEXTMARK")),
    ]
    assert seen == [audience == "owner"] * 6


def reachable(view):
    """Each value that public attributes and items lead to, with its path. Tables come as text."""
    waiting, seen = [("view", view)], {}
    while waiting:
        path, value = waiting.pop()
        if id(value) in seen:
            continue
        seen[id(value)] = value  # held, so that no later value gets its id
        yield path, value
        if isinstance(value, pd.DataFrame | pd.Series | pd.Index):
            table = pd.DataFrame(value)
            categories = [list(kind.categories) for kind in table.dtypes if isinstance(kind, pd.CategoricalDtype)]
            yield path, f"{table.to_csv()} {categories}"
        elif isinstance(value, np.ndarray | pa.Table):
            yield path, str(value.tolist() if isinstance(value, np.ndarray) else value.to_pydict())
        elif isinstance(value, Mapping | list | tuple | set | frozenset):
            items = value.items() if isinstance(value, Mapping) else value
            waiting += [(f"{path}[]", item) for item in items]
        elif type(value).__module__.startswith("socroles_core") and not isinstance(value, Community):
            for name in dir(value):
                if not name.startswith(("_", "model_")):
                    with suppress(Withheld):
                        waiting.append((f"{path}.{name}", getattr(value, name)))


def leaks(view, marks):
    ways_back = Community | Database | Queries | Path
    return {
        path
        for path, value in reachable(view)
        if isinstance(value, ways_back) or (isinstance(value, str) and re.search(marks, value))
    }


@pytest.mark.parametrize("subjects", ["tag", "section"])
@pytest.mark.slow
def test_nothing_in_a_restricted_view_leads_back_to_the_source(subjects):
    owner = planted()[1].with_settings({"review.subjects": subjects})
    masked = owner.with_settings({"sharing.pseudonyms": True})
    words = "TEXTMARK|TITLEMARK|LINKMARK|TAGMARK"
    assert "view.community" in leaks(owner, words)
    assert leaks(owner.for_report(), "TEXTMARK") == set()
    assert leaks(owner.for_public(), f"{words}|FILEMARK") == set()
    assert leaks(masked.for_public(), f"{words}|FILEMARK|NAMEMARK") == set()
    assert leaks(masked.for_report(), f"{words}|FILEMARK|NAMEMARK") == set()
    # The owner edits the settings while pseudonyms are on, so those stay as they were typed.
    in_owners = leaks(masked, f"{words}|FILEMARK|NAMEMARK")
    assert {path for path in in_owners if not path.startswith("view.settings.")} == set()
    assert masked.subjects.names[:2] == ["Subject 1", "Subject 2"]


def test_what_nobody_allowed_is_not_there(sample):
    with pytest.raises(AttributeError):
        _ = sample._history
    assert [name for name in Settings.dotted_names() if not is_tunable(name) and name not in VISIBLE] == []
