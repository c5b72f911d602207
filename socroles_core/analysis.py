"""The stages from a source to its results. Who may see them is the audience's business."""

from datetime import timedelta

import pandas as pd

from socroles_core.advice import Shortlist
from socroles_core.advice.attention import attention_of, feuds_of
from socroles_core.advice.examples import examples_of
from socroles_core.advice.forecast import auc_interval, forecast_of
from socroles_core.advice.helpers import thanks_of, win_back_of
from socroles_core.advice.leaving import leaving_of
from socroles_core.advice.moderators import moderators_of
from socroles_core.advice.quotations import quoted_helps
from socroles_core.advice.reading import ReadingList, reading_list_of
from socroles_core.advice.rising import rising_of
from socroles_core.advice.span import span_of
from socroles_core.advice.standing import recommendable
from socroles_core.changes import patterns_of, transitions_of
from socroles_core.changes.newcomers import newcomer_outcomes
from socroles_core.changes.next_steps import next_steps_of
from socroles_core.classes.over_time import class_history, spans_of
from socroles_core.classes.result import classes_of, measures_of
from socroles_core.classes.terms import with_edits
from socroles_core.classes.usefulness import ranking_of
from socroles_core.common import IntArray
from socroles_core.community import Community, Documents
from socroles_core.community.judgements import judgements_stamp
from socroles_core.features.history import history_of
from socroles_core.features.spam import waves_of
from socroles_core.features.sums.activity import activity_of
from socroles_core.features.sums.conduct import attacks_of, conduct_of, daily_conduct
from socroles_core.features.sums.content import with_content
from socroles_core.features.sums.own import with_own
from socroles_core.features.sums.presence import presence_by_name, presence_of
from socroles_core.features.sums.verdicts import with_verdicts
from socroles_core.features.sums.windows import features_of, windows_of
from socroles_core.graph import Graph, Ties
from socroles_core.graph.layout import DRAWN_MEMBERS, Layout, layout_of
from socroles_core.graph.over_time import played_ties
from socroles_core.graph.result import graph_of, groups_in, regrouped
from socroles_core.graph.strengths import community_ties, document_ties
from socroles_core.notes import Note
from socroles_core.review import Health
from socroles_core.review.cohorts import Cohorts, cohorts_of
from socroles_core.review.eras import group_themes
from socroles_core.review.health import health_of
from socroles_core.review.helps import by_thread, helps_of, valued_by_member
from socroles_core.review.period import review_of, win_of
from socroles_core.review.repeats import repeats_of
from socroles_core.review.story import story_of
from socroles_core.review.subjects import LATELY_SPANS, subjects_of
from socroles_core.review.threads import heat_of, threads_of
from socroles_core.review.waiting import waiting_of
from socroles_core.roles.model import model_of
from socroles_core.roles.preview import preview_of
from socroles_core.roles.resampling import default_roles_of, stability_of
from socroles_core.roles.result import Roles, roles_of
from socroles_core.roles.scores import scores_of
from socroles_core.roles.space import sequences_of, space_of
from socroles_core.roles.validity import survey
from socroles_core.settings.advice import ListName
from socroles_core.settings.review import Length
from socroles_core.settings.roles import RoleMethod
from socroles_core.stages import Given, Source, Stage, Staged
from socroles_core.subjects import keeping
from socroles_core.subjects.applying import placed_by
from socroles_core.subjects.likeness import Likeness, likeness_of
from socroles_core.subjects.model import Model
from socroles_core.subjects.sorting import chosen_kind, kinds_of, labels_of, sorting_of
from socroles_core.subjects.trends import trends_of

SOURCE, PROGRESS = Given.SOURCE, Given.PROGRESS


class GraphStages(Staged[Source]):
    """What any source gives once it has ties."""

    _ties: Stage[Ties] = Stage(document_ties, SOURCE)
    # At the threshold that was found, whatever was set by hand.
    adaptive_graph = Stage(
        graph_of,
        _ties,
        "graph.method",
        "graph.share",
        "graph.K",
        "graph.L",
        "graph.first_threshold",
        task="Finding the threshold",
    )
    adaptive_groups = Stage(groups_in, adaptive_graph, "seed", task="Finding groups")
    graph = Stage(Graph.at, adaptive_graph, "graph.threshold")
    _regrouped = Stage(regrouped, graph, "seed", adaptive_groups, task="Finding groups")
    _whole_layout = Stage(layout_of, adaptive_graph, adaptive_groups, task="Placing the members")
    _layout = Stage(layout_of, adaptive_graph, adaptive_groups)

    @property
    def groups(self) -> IntArray:
        """Each case's Louvain group in the graph, from 0; -1 for one without a kept tie."""
        return self.adaptive_groups if self.graph.is_adaptive else self._regrouped

    def layout(self, around: str | None = None, most: int = DRAWN_MEMBERS) -> Layout:
        if (around, most) == (None, DRAWN_MEMBERS):
            return self._whole_layout
        return self.result(GraphStages._layout, around, most)

    def check(self) -> None:
        """Raise a SettingsError if these settings cannot be used on this source."""

    @property
    def notes(self) -> list[str | Note]:
        """What a reader of the results should know of the methods."""
        return [*self.graph.notes]


class DocumentAnalysis(GraphStages[Documents]):
    """A collection of documents under some settings. It has no authors or times, and so gives the graph only."""


class Analysis(GraphStages[Community]):
    """A community under some settings."""

    _history = Stage(history_of, SOURCE, "lexicon", PROGRESS)
    _waves = Stage(waves_of, _history)
    # Ties and roles rest on no attack, so a verdict redoes neither.
    _before_verdicts = Stage(activity_of, _history, _waves, "scope", "tone.attacks")
    activity = Stage(with_verdicts, _before_verdicts, "tone.verdicts")

    # Subjects. The model is of the whole history, so that narrowing changes none of them.

    _labels = Stage(labels_of, _before_verdicts)
    _kinds = Stage(kinds_of, _history)
    _kind = Stage(chosen_kind, _kinds, "review.subjects")
    _subject_model = Stage(
        lambda kind, *inputs: keeping.model_of(*inputs) if kind == "text" else Model(),
        *(_kind, _history, _waves, "review.subject_count"),
        task="Finding subjects",
    )
    _placed = Stage(placed_by, _subject_model, _before_verdicts, task="Sorting threads by subject")
    sorting = Stage(sorting_of, _labels, _placed, _kinds, _kind, "subjects.edits")
    _likeness = Stage(likeness_of, _before_verdicts, task="Comparing threads")
    like_threads = Stage(Likeness.likest, _likeness)

    _ties = Stage(
        community_ties,
        _before_verdicts,
        "graph.strength_used",
        "graph.affiliation",
        "graph.period",
        lambda settings: Analysis.sorting if settings.graph.affiliation == "subject" else None,
        task="Measuring ties",
    )

    # Roles and their changes

    windows = Stage(windows_of, _before_verdicts, "window")
    _counted = Stage(features_of, _before_verdicts, windows, task="Counting by member and window")
    # By the subjects as they were found, so that renaming or merging one moves nobody's role.
    _unedited = Stage(sorting_of, _labels, _placed, _kinds, _kind)
    _with_content = Stage(
        lambda counted, activity, sorting: with_content(counted, activity, sorting.main),
        _counted,
        _before_verdicts,
        _unedited,
    )
    features = Stage(with_own, _with_content, Given.OWN_FEATURES)
    _scores = Stage(scores_of, features)
    _sequences = Stage(sequences_of, features, "roles.distance_used", "roles.as_printed")
    _space = Stage(space_of, _scores, _sequences, "roles.distance_used", "roles.weights_used", "roles.as_printed")
    default_roles = Stage(default_roles_of, _scores, _sequences, "roles.distance_used", "roles.as_printed", PROGRESS)
    _c = Stage(lambda default, chosen: chosen or default.c, default_roles, "roles.c")
    _model = Stage(model_of, _space, _c, lambda settings: settings.roles.part(RoleMethod), "seed", PROGRESS)
    roles = Stage(roles_of, _model, default_roles, "roles.names")
    _preview = Stage(
        lambda model, default, names, c, m: roles_of(preview_of(model, c, m), default, names),
        *(_model, default_roles, "roles.names"),
    )
    _stability = Stage(stability_of, _model, "seed", PROGRESS)
    role_stability = Stage(Roles.by_name, roles, _stability)
    role_survey = Stage(survey, _space, "seed", PROGRESS)
    transitions = Stage(transitions_of, roles)
    next_steps = Stage(next_steps_of, roles, "seed")
    newcomer_outcomes = Stage(newcomer_outcomes, roles, "seed")
    examples = Stage(examples_of, activity, roles)
    patterns = Stage(patterns_of, roles, "changes", "seed", task="Looking for change patterns")

    def roles_preview(self, c: int, m: float) -> Roles:
        """A quick fit for while a slider is held. It is near that of these settings, and no result to keep."""
        return self.result(Analysis._preview, c, m)

    played_ties = Stage(played_ties, _before_verdicts, windows, GraphStages._whole_layout, "graph.period")

    # Behaviour classes

    _conduct = Stage(conduct_of, activity, task="Counting by member")
    _measures = Stage(measures_of, activity, _conduct, "classes.activeness")
    _breakpoints = Stage(lambda measures, edits: with_edits(measures.defaults, edits), _measures, "classes.terms")
    classes = Stage(classes_of, _measures, _breakpoints, "classes.rules")
    ranking = Stage(ranking_of, _measures, "classes.usefulness")
    _spans = Stage(spans_of, activity, "classes.activeness", task="Classing members over time")
    attacks = Stage(attacks_of, activity)

    def class_history(self, member_id: str) -> tuple[pd.DataFrame, int]:
        """A member's class over trailing spans, and a span's length in days."""
        options = self.settings.classes
        return class_history(self._spans, member_id, options.terms, options.rules), self._spans.days

    # The review

    span = Stage(span_of, _before_verdicts, "advice.span_days")
    presence = Stage(lambda activity, span: presence_of(activity, span.start), activity, span)
    by_name = Stage(presence_by_name, activity, presence)
    _span_days = Stage(lambda span: span.days, span)
    _helps = Stage(helps_of, activity)
    _helped = Stage(by_thread, _helps)
    _helped_in_span = Stage(lambda helps, span: by_thread(helps, span.start), _helps, span)
    _helped_lately = Stage(lambda helps, span: by_thread(helps, span.start_of_last(LATELY_SPANS)), _helps, span)
    threads = Stage(threads_of, activity, _helped, "advice.corrections", task="Going through the threads")
    heat = Stage(lambda activity, span: heat_of(activity, span.start), activity, span)
    valued_helps = Stage(valued_by_member, activity, _helped)
    health = Stage(health_of, activity, threads, _helps, "review.length")
    _health_by = Stage(health_of, activity, threads, _helps)
    reviewed_win = Stage(win_of, health, "review.period")
    trends = Stage(
        lambda activity, sorting, health: trends_of(activity, sorting, health.windows, health.threads),
        *(activity, sorting, health),
    )
    review = Stage(review_of, health, reviewed_win, by_name, trends)
    story = Stage(story_of, activity, health, reviewed_win, _helps)
    _newcomers = Stage(cohorts_of, _before_verdicts, _span_days)
    cohorts = Stage(Cohorts.up_to, _newcomers, health, reviewed_win)
    subjects = Stage(subjects_of, activity, sorting, threads, _helped, _helped_lately, presence)
    repeats = Stage(repeats_of, _likeness, threads, _helps)
    group_themes = Stage(group_themes, _before_verdicts, sorting, GraphStages.adaptive_groups)

    def health_by(self, length: Length) -> Health:
        return self.result(Analysis._health_by, length)

    # Advice

    _daily = Stage(daily_conduct, _before_verdicts)
    forecast = Stage(
        lambda daily, span: forecast_of(daily, span.days, span.last_day),
        _daily,
        span,
        task="Testing the leaving forecast",
    )
    _attention = Stage(attention_of, activity, attacks, _conduct, span)
    auc_interval = Stage(auc_interval, forecast, "seed")
    recommendable = Stage(recommendable, activity, _conduct)
    _leaving = Stage(leaving_of, activity, forecast, _helps, by_name, recommendable, span)
    _moderators = Stage(moderators_of, activity, _conduct, _helped_lately, recommendable, _leaving, span)
    _win_back = Stage(win_back_of, activity, _helped, by_name, recommendable, span)
    _thanks = Stage(thanks_of, activity, _helped_in_span, presence, threads, recommendable, span)
    waiting = Stage(
        waiting_of, activity, threads, _likeness, _helped, _helped_in_span, by_name, _span_days, recommendable
    )
    _rising = Stage(rising_of, activity, _daily, forecast, roles, by_name, _helps, recommendable, span)
    feuds = Stage(feuds_of, activity, attacks, span)
    _to_read = Stage(reading_list_of, activity, "tone.judge", "tone.model_threshold")

    @property
    def to_read(self) -> ReadingList:
        """The messages that the rules, the platform's flags or a model raised."""
        return self.result(Analysis._to_read, judgements_stamp(self.community) if self.settings.tone.judge else "")

    def quoted_helps(self, *member_ids: str) -> pd.DataFrame:
        """The member_id, row, thread and time of the two messages that best show each of these members' help."""
        everyone = self.activity.member_ids
        found = quoted_helps(self._helps, everyone.get_indexer(list(member_ids)), timedelta(days=self.span.days))
        return found[["row", "thread", "helped_at"]].assign(member_id=everyone[found["member"]])

    def shortlist(self, name: ListName) -> Shortlist:
        """One list, without the entries that were reviewed."""
        found: Shortlist = getattr(self, f"_{name}")
        return found.after(self.settings.advice.reviewed)

    # Everything together

    @property
    def members(self) -> pd.DataFrame:
        """By member id: messages, the five characteristics on [0, 1], class, usefulness, rank, role and presence."""
        classes = self.classes
        columns = (
            classes.measures.conduct["messages"],
            classes.measures.scaled,
            classes.label,
            classes.degree.rename("class_degree"),
        )
        everyones = self.roles.main, self.presence, self.valued_helps
        return pd.concat([*columns, self.ranking, *(own.reindex(classes.label.index) for own in everyones)], axis=1)

    def check(self) -> None:
        self.result(Analysis.windows)
        if self.own_features:
            self.result(Analysis.features)

    @property
    def notes(self) -> list[str | Note]:
        methods = [self.activity.notes, self.roles.notes, self.roles.warnings, self.patterns.notes, self.classes.notes]
        return [note for notes in (*methods, self.graph.notes) for note in notes]
