"""Settings that fitted a community once and no longer do, as when an update renames the chosen section."""

from collections.abc import Collection

from socroles_core.analysis import Analysis
from socroles_core.errors import SettingsError
from socroles_core.notes import Note
from socroles_core.settings import Settings

# The settings that data can contradict. Where two fit only apart, the earlier one is kept.
MAY_LAPSE = ("scope.left_out", "scope.merges", "scope.sections", "scope.start", "scope.end", "window", "review.period")


def lapsed_in(analysis: Analysis, names: Collection[str]) -> dict[str, Note]:
    """Which of these settings must go back to their defaults for there to be results, each with a note that says why.

    All are taken out, and then put back one at a time. If taking them out does not help, none is to blame.
    """
    stated = analysis.settings.differences(Settings())
    chosen = {name: stated[name] for name in MAY_LAPSE if name in names and name in stated}
    if not chosen or not _fault_in(analysis):
        return {}
    fitting = analysis.with_settings(Settings().values(chosen))
    if _fault_in(fitting):
        return {}
    lapsed = {}
    for name, value in chosen.items():
        if fault := _fault_in(tried := fitting.with_settings({name: value})):
            lapsed[name] = Note(f"this setting no longer applies, and the results go without it. {fault}", about=name)
        else:
            fitting = tried
    return lapsed


def _fault_in(analysis: Analysis) -> str:
    """Why these settings give no results, as a sentence; empty if they give some."""
    try:
        analysis.check()
        if analysis.settings.review.period:
            analysis.result(Analysis.reviewed_win)
    except SettingsError as error:
        text = error.problems[0].text
        return text[0].upper() + text[1:]
    return ""
