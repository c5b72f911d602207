"""The core's notes and errors in the pages' own words."""

from socroles_core.notes import Note

# What the control for a setting is called, by the start of its dotted name.
CONTROLS = {
    "dates": "Order of dates",
    "encoding": "Encoding",
    "private_messages": "Include private messages",
    "map": "Columns",
    "tables": "Tables to read",
    "window": "Window",
    "review.period": "Period",
    "scope.start": "Dates",
    "scope.end": "Dates",
    "scope.sections": "Sections",
    "scope.left_out": "Leave out accounts",
    "scope.merges": "Merge one person's accounts",
    "scope.include_bots": "Analyse bots too",
    "roles.c": "Number of roles",
    "roles.m": "Fuzziness",
    "roles.distance": "Distance",
    "roles.weights": "Weights",
    "roles.max_iterations": "Most iterations",
    "graph.share": "Share of ties to keep",
    "changes": "Search settings",
    "tone.model": "Model",
    "tone.model_output": "Its output that means an attack",
    "classes.rules": "Rules",
    "classes.usefulness": "Weights",
    "classes.activeness": "Weights",
}


def worded(note: str | Note) -> str:
    """A setting without a control keeps its name, by which a settings file knows it."""
    if isinstance(note, str):
        return note
    said = f"{_control(note.about) or note.about}: {note.text}" if note.about else note.text
    if not note.remedy:
        return said
    if control := _control(note.remedy.setting):
        return f"{said} {note.remedy.action} under “{control}”."
    return f"{said} {note.remedy.action} with {note.remedy.setting} in a settings file."


def _control(setting: str) -> str | None:
    return next((label for name, label in CONTROLS.items() if f"{setting}.".startswith(f"{name}.")), None)
