"""An analysis as one audience may see it."""

import secrets
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from socroles_core.advice import Shortlist
from socroles_core.advice.quotations import excerpt
from socroles_core.advice.standing import help_by_member
from socroles_core.analysis import Analysis, DocumentAnalysis
from socroles_core.audience import notebook
from socroles_core.audience.directory import Directory
from socroles_core.audience.lapsed import MAY_LAPSE, lapsed_in
from socroles_core.audience.lookups import Lookups
from socroles_core.audience.rights import OWNER, PUBLIC, REPORT, RESULTS, SHORTLISTS, Right, is_tunable, rights_under
from socroles_core.audience.settings import visible_settings, working_settings, written_settings
from socroles_core.common import BoolArray, Progress, silent
from socroles_core.community import Community, Documents, Provenance
from socroles_core.community.own_features import OwnFeatures
from socroles_core.errors import InputError, SocrolesError
from socroles_core.features.sums.activity import Activity, Coverage
from socroles_core.notes import Note
from socroles_core.review import Review
from socroles_core.review.subjects import Subjects
from socroles_core.review.waiting import Waiting
from socroles_core.settings import Settings
from socroles_core.settings.advice import LISTS, ListName

if TYPE_CHECKING:  # a checker is told of the results that `__getattr__` lets through
    import networkx as nx

    _Results = Analysis
else:
    _Results = object


class Withheld(SocrolesError):
    """A result was asked for that this audience may not see."""


class View(_Results):
    """A community or a collection of documents under some settings, with the results that its audience may see.

    Results are worked out when first asked for: `members`, `roles`, `graph`, `classes`, `patterns` and the others that
    `dir()` lists. They hold member ids, and `directory` gives the names. Where text or names are hidden, no result
    leads back to the source.
    """

    def __init__(
        self,
        source: Community | Documents,
        settings: Settings | None = None,
        progress: Progress = silent,
        own: OwnFeatures | None = None,
    ) -> None:
        kind: Any = Analysis if isinstance(source, Community) else DocumentAnalysis
        # Under the community's own settings, and under those that leave out what this audience may not know.
        self._unrestricted = self._restricted = kind(source, settings, progress, own)
        self._granted = OWNER
        self.lapsed: dict[str, Note] = {}  # the settings that `without_lapsed` set aside
        # The key for pseudonyms lives in memory only, so nothing that is exported leads back to a name.
        self.directory = Directory(source, OWNER, secrets.randbits(128))
        self._apply(self._unrestricted.settings)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name not in RESULTS:
                raise AttributeError(f"an analysis has no result {name!r}")
            if not self.may(RESULTS[name]):
                raise Withheld(f"The result “{name}” is not shown here.")
            if name == "community" or hasattr(DocumentAnalysis, name):
                return getattr(self._restricted, name)
            return getattr(self._community_analysis, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *RESULTS]

    def __repr__(self) -> str:
        return f"<Analysis of {notebook.short_form(self)}>"

    def _repr_html_(self) -> str:
        return notebook.html_form(self)

    def may(self, right: Right) -> bool:
        return right in self.directory.rights

    def with_settings(self, settings: Settings | dict[str, Any]) -> Self:
        """The same source under other settings, or under these changes: `with_settings({"roles.c": 4})`.

        What they do not affect is not redone. An audience that does not curate changes only what it may tune.
        """
        own = self._unrestricted.settings
        chosen = settings if isinstance(settings, Settings) else own.changed(settings)
        if not self.may(Right.CURATION):
            chosen = own.changed(chosen.values(filter(is_tunable, chosen.dotted_names())))
        other = copy(self)
        other._apply(chosen)
        replaced = self.lapsed if isinstance(settings, Settings) else settings
        other.lapsed = {name: note for name, note in self.lapsed.items() if name not in replaced}
        return other

    def without_lapsed(self, stored: Settings | None = None) -> Self:
        """The same without the settings that no longer fit the source. `lapsed` and `notes` say which, and why.

        With `stored`, only those that came from there are set aside, so that a mistake made just now stays an error.
        The scope is never widened for an audience that does not curate, since it may be what keeps things from them.
        """
        own = self._unrestricted.settings
        names = set(MAY_LAPSE) - own.differences(stored or own).keys()
        if not self.may(Right.CURATION):
            names = set(filter(is_tunable, names))
        if not self.has_messages or not (lapsed := lapsed_in(self._restricted, names)):
            return self
        other = copy(self)
        other._apply(own.changed(Settings().values(lapsed)))
        other.lapsed = self.lapsed | lapsed
        return other

    def with_progress(self, progress: Progress) -> Self:
        other = copy(self)
        other._unrestricted = self._unrestricted.with_progress(progress)
        other._restricted = self._restricted.with_progress(progress)
        other.progress = progress
        return other

    def within(self, first: date, last: date) -> Self:
        """Only these days, both included. Anyone may narrow what they see."""
        own = self._unrestricted.settings
        days = {"scope.start": max(first, own.scope.start or first), "scope.end": min(last, own.scope.end or last)}
        other = copy(self)
        other._apply(own.changed(days))
        return other

    def for_public(self) -> Self:
        """For every visitor. They cannot undo pseudonyms that are on now."""
        return self._narrowed(PUBLIC & self.directory.rights)

    def for_report(self) -> Self:
        """For a file that gets passed on. It counts those under a harsh label, and names them nowhere."""
        report = self._narrowed(REPORT)
        if self.has_messages and report.may(Right.HARSH_CLASSES) and not report.may(Right.HARSH_NAMES):
            label, listed = self.classes.label, self._community_analysis.shortlist("attention").entries["member_id"]
            unnamed = frozenset([*label.index[label.isin(self.classes.harsh)], *listed])
            report.directory = replace(report.directory, unnamed=unnamed)
        return report

    def check(self) -> None:
        """Raise a SettingsError if these settings leave no messages, or make too many windows."""
        self._restricted.check()

    @property
    def has_messages(self) -> bool:
        return isinstance(self._unrestricted, Analysis)

    @property
    def title(self) -> str:
        return self.directory.title(self.settings.sharing.title or self.directory.source_name)

    @property
    def digest(self) -> str:
        """Of the source's content."""
        return self._unrestricted.community.digest

    @property
    def provenance(self) -> Provenance:
        provenance = self._unrestricted.community.provenance
        return provenance if self.may(Right.FILES) else replace(provenance, notes=())

    @property
    def sizes(self) -> dict[str, int]:
        """The source's accounts, or its documents, affiliations and actors."""
        source = self._unrestricted.community
        if isinstance(source, Community):
            return {"messages": source.size, "members": len(source.members)}
        sizes = source.affiliation_sizes
        return {"documents": int(sizes.sum()), "affiliations": len(sizes), "actors": len(source.actors)}

    @property
    def written_settings(self) -> Settings:
        """The settings as a file for this audience may hold them."""
        analysis = self._unrestricted if self.may(Right.CURATION) else self._restricted
        return written_settings(analysis.settings, self.directory)

    if not TYPE_CHECKING:

        @property
        def activity(self) -> Activity | Coverage:
            """Who and what is analysed. Its queries can read the source, so only those who may see that get them."""
            activity = self._community_analysis.activity
            return activity if self.may(RESULTS["community"]) else activity.coverage

    @property
    def lookups(self) -> Lookups:
        """Answers about single members and threads, for any audience."""
        analysis = self._community_analysis
        return Lookups(analysis._history, lambda: analysis.activity)

    @property
    def subjects(self) -> Subjects:  # type: ignore[override]
        """The subjects and their experts. Where titles are hidden, subjects are numbered."""
        subjects = self._community_analysis.subjects
        return subjects if self.may(Right.TITLES) else subjects.without_words(self._subject_names)

    @property
    def trends(self) -> pd.DataFrame:
        """A row for each period of the review's length and each subject: threads, messages, share and any `trend`."""
        trends = self._community_analysis.trends
        return trends.assign(subject=trends["subject"].cat.rename_categories(self._subject_names))

    @property
    def review(self) -> Review:  # type: ignore[override]
        """The chosen period's findings and figures."""
        review, names = self._community_analysis.review, self._subject_names
        findings = (replace(finding, subject=names.get(finding.subject, "")) for finding in review.findings)
        return replace(review, findings=tuple(findings))

    @property
    def group_themes(self) -> pd.DataFrame:
        """By group: its `first` and `last` year, and a `subject` if one stands out."""
        themes = self._community_analysis.group_themes
        return themes.assign(subject=themes["subject"].map(self._subject_names))

    @property
    def members(self) -> pd.DataFrame:
        """By member id, for all who wrote or reacted: name, messages, the five characteristics on [0, 1], class and
        its degree, usefulness, rank, in_core, main role, first_seen, last_seen, is_staff, helps, is_active,
        valued_helps and main_subject."""
        members = self._community_analysis.members
        members["main_subject"] = self.subjects.by_member
        members.insert(0, "name", self.directory.names(members.index))
        return members.assign(**{name: self.directory.times(members[name]) for name in ("first_seen", "last_seen")})

    def to_networkx(self, kept_only: bool = True) -> "nx.Graph":
        """The graph, with everyone who has any tie as a node, by the id that files show.

        Nodes have name, group and, for a community, role, class, usefulness and messages. Edges have `weight` and the
        other columns of ties.csv. Ties below the threshold are left out unless `kept_only` is False.
        """
        return notebook.network_of(self, kept_only)

    @property
    def waiting(self) -> Waiting:  # type: ignore[override]
        """The threads without a reply, and who could answer. Nobody hostile is suggested, whoever is looking."""
        waiting = self._community_analysis.waiting
        return replace(waiting, suggestions=waiting.suggestions[self._may_recommend(waiting.suggestions["member_id"])])

    @property
    def spam(self) -> pd.DataFrame:
        """The messages that were set aside as spam, for whoever may bring them back: member_id, row and created_at."""
        spam = self._community_analysis.activity.spam
        return spam if self.may(Right.CURATION) else spam.iloc[:0]

    @property
    def may_quote(self) -> bool:
        """Not where text is hidden, nor where private messages were read, since those cannot be told from the rest."""
        return self.may(Right.TEXT) and self._is_all_public

    @property
    def may_tell_titles(self) -> bool:
        """Whether titles and subjects may go into something that is posted in public."""
        return self.may(Right.TITLES) and self._is_all_public

    @property
    def _is_all_public(self) -> bool:
        source = self._unrestricted
        return not (source.settings.private_messages or source.community.provenance.holds_private)

    @property
    def period_helpers(self) -> pd.DataFrame:
        """By member's position, the best first: how those who may be named helped in the reviewed period."""
        analysis = self._community_analysis
        found = help_by_member(analysis.activity, analysis.story.helped, self._may_be_named)
        return found.sort_values("value", ascending=False, kind="stable")

    def names_to_praise(self, member_ids: Iterable[str]) -> list[str]:
        """Their names, or none at all unless each of them may be recommended and named."""
        places = self._community_analysis.activity.member_ids.get_indexer(chosen := list(member_ids))
        return list(self.directory.names(chosen)) if self._may_be_named[places].all() else []

    @property
    def _may_be_named(self) -> BoolArray:
        analysis = self._unrestricted
        return analysis.recommendable & ~analysis.activity.member_ids.isin(self.directory.unnamed)

    def quotations(self, *member_ids: str) -> pd.DataFrame:
        """Up to two passages of each member's best help, if `may_quote`: member_id, text, helped_at, url and thread."""
        helps = self._community_analysis.quoted_helps(*member_ids)
        return self._quoted(helps)[["member_id", "text", "helped_at", "url", "thread"]]

    def role_examples(self) -> pd.DataFrame:
        """By role's position, if `may_quote`: the `text` of a typical message, its `url` and its `thread`."""
        return self._quoted(self._community_analysis.examples)[["text", "url", "thread"]]

    def _quoted(self, rows: pd.DataFrame) -> pd.DataFrame:
        rows = rows.iloc[: None if self.may_quote else 0]
        found = rows.join(self.directory.messages(rows["row"].tolist()).set_index("row")[["text", "url"]], on="row")
        found = found.assign(text=found["text"].map(excerpt))
        return found[found["text"] != ""]

    def member_of(self, shown_id: str) -> str | None:
        """The member id behind a link. To those who may not know of it, an account that was left out is no account."""
        member_id = self.directory.real_id(shown_id)
        if self.may(Right.CURATION) or not self.has_messages:
            return member_id
        return member_id if member_id in self.ranking.index else None

    def shortlist(self, name: ListName) -> Shortlist:
        """One of the lists in `shortlists`, without the entries that were reviewed."""
        if not self.may(SHORTLISTS[name]):
            return Shortlist.empty(name, "This list is not shown here.")
        found = self._community_analysis.shortlist(name)
        member_ids = found.entries["member_id"]
        is_fair = member_ids.notna()
        if not self.may(Right.ATTACKS):  # it was made without them, and must still recommend nobody hostile
            is_fair = member_ids.isin(self._unrestricted.shortlist(name).entries["member_id"])
        is_named = ~member_ids.isin(self.directory.unnamed)
        return replace(
            found,
            entries=found.entries[is_fair & is_named].reset_index(drop=True),
            set_aside=found.set_aside if self.may(Right.CURATION) else (),
            unnamed=int((is_fair & ~is_named).sum()),
        )

    @property
    def shortlists(self) -> dict[ListName, Shortlist]:
        return {name: self.shortlist(name) for name in LISTS}

    @property
    def notes(self) -> list[str | Note]:
        """Everything that a reader of the results should know."""
        notes: list[str | Note] = []
        if self.provenance.simulated:
            notes.append("This community is simulated: its members are not real people.")
        notes += [*self.lapsed.values(), *self.provenance.notes, *self._restricted.notes]
        for found in self.shortlists.values() if self.has_messages else ():
            if found.name == "leaving" or not (len(found.entries) or found.unnamed):
                notes.append(found.note)
        return notes

    def _may_recommend(self, member_ids: pd.Series) -> pd.Series:
        """By all that the owner knows, since results for others are made without attacks."""
        analysis = self._unrestricted
        return member_ids.map(pd.Series(analysis.recommendable, analysis.activity.member_ids)).eq(True)

    @property
    def _subject_names(self) -> dict[str, str]:
        return self.directory.titles.subjects(self._community_analysis.sorting.names)

    @property
    def _community_analysis(self) -> Analysis:
        if not self.has_messages:
            raise InputError("Documents have no authors or times, so they give the graph only.")
        return self._restricted

    def _narrowed(self, granted: Right) -> Self:
        other = copy(self)
        other._granted &= granted
        other._apply(self._unrestricted.settings)
        return other

    def _apply(self, settings: Settings) -> None:
        if (rights := rights_under(self._granted, settings.sharing)) != self.directory.rights:
            self.directory = replace(self.directory, rights=rights)
        self._unrestricted = self._unrestricted.with_settings(settings)
        working = working_settings(settings, self.directory)
        self._restricted = self._unrestricted if working is settings else self._restricted.with_settings(working)
        self.progress = self._unrestricted.progress
        self.settings = settings if self.may(Right.CURATION) else visible_settings(working, rights)
