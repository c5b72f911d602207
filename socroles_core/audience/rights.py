"""The allow-lists. A result or setting that is not named here is shown to nobody and changed by no visitor."""

from enum import Flag, auto

from socroles_core.settings.sharing import Sharing


class Right(Flag):
    NAMES = auto()  # real names and ids of members and sections, and names that the owner typed
    TITLES = auto()  # threads' titles, links and subjects
    TEXT = auto()  # members' messages
    FILES = auto()  # whatever quotes the input: its files' and columns' names, previews, reading notes and errors
    ATTACKS = auto()  # any figure that rests on who attacked whom
    HARSH_CLASSES = auto()  # how many have one, or are on the attention list
    HARSH_NAMES = auto()  # who they are
    CURATION = auto()  # to see and change who is merged, left out and reviewed


ANYONE = Right(0)
OWNER = ~ANYONE
REPORT = Right.NAMES | Right.TITLES | Right.FILES | Right.ATTACKS | Right.HARSH_CLASSES
PUBLIC = Right.NAMES
_HIDDEN_BY_PSEUDONYMS = Right.NAMES | Right.TITLES | Right.TEXT | Right.FILES

# What each result of the analysis takes. They hold member ids, which only the directory turns into something to show.
RESULTS: dict[str, Right] = {
    "community": Right.NAMES | Right.TEXT,
    "attacks": Right.HARSH_NAMES,
    "feuds": Right.HARSH_NAMES,
    "to_read": Right.HARSH_NAMES,
    "windows": ANYONE,
    "features": ANYONE,
    "roles": ANYONE,
    "roles_preview": ANYONE,
    "played_ties": ANYONE,
    "default_roles": ANYONE,
    "role_stability": ANYONE,
    "role_survey": ANYONE,
    "transitions": ANYONE,
    "patterns": ANYONE,
    "graph": ANYONE,
    "adaptive_graph": ANYONE,
    "groups": ANYONE,
    "adaptive_groups": ANYONE,
    "layout": ANYONE,
    "classes": ANYONE,
    "class_history": ANYONE,
    "ranking": ANYONE,
    "span": ANYONE,
    "presence": ANYONE,
    "by_name": Right.NAMES,
    "forecast": ANYONE,
    "threads": ANYONE,
    "heat": ANYONE,
    "health": ANYONE,
    "health_by": ANYONE,
    "next_steps": ANYONE,
    "newcomer_outcomes": ANYONE,
    "auc_interval": ANYONE,
    "story": ANYONE,
    "repeats": ANYONE,
    "like_threads": ANYONE,
    "cohorts": ANYONE,
}

SHORTLISTS: dict[str, Right] = {
    "moderators": ANYONE,
    "attention": Right.HARSH_CLASSES,
    "leaving": ANYONE,
    "rising": ANYONE,
    "win_back": ANYONE,
    "thanks": ANYONE,
}

# Settings that anyone may see and tune for themselves, by the start of their dotted names.
TUNABLE = (
    *("window", "seed", "changes", "graph", "review", "advice.span_days", "sharing.pseudonyms"),
    *("classes.terms", "classes.activeness", "classes.usefulness"),
    *("roles.c", "roles.m", "roles.distance", "roles.fitting", "roles.as_printed", "roles.weights"),
)
# Settings that only the owner changes, with what it takes to see them.
VISIBLE: dict[str, Right] = {
    **dict.fromkeys(("roles.restarts", "roles.max_iterations", "roles.tolerance", "tone.attacks"), ANYONE),
    **dict.fromkeys(("dates", "encoding", "private_messages", "sharing.harsh_names"), ANYONE),
    **dict.fromkeys(("scope.start", "scope.end", "scope.include_bots"), ANYONE),
    **dict.fromkeys(("roles.names", "classes.rules", "scope.sections"), ANYONE),  # masked under pseudonyms
    **dict.fromkeys(("scope.left_out", "scope.merges", "scope.not_spam"), Right.CURATION),
    **dict.fromkeys(("advice.reviewed", "advice.corrections", "subjects.edits"), Right.CURATION),
    **dict.fromkeys(("sharing.title", "lexicon"), Right.NAMES),
    **dict.fromkeys(("tone.verdicts", "tone.model_output", "tone.model_threshold"), Right.CURATION),
    **dict.fromkeys(("map", "tables", "tone.model"), Right.FILES),
}


def rights_under(granted: Right, sharing: Sharing) -> Right:
    """What an audience is left with by the community's own settings."""
    rights = granted & ~_HIDDEN_BY_PSEUDONYMS if sharing.pseudonyms else granted
    if sharing.harsh_names == "nowhere":
        return rights & ~(Right.HARSH_CLASSES | Right.HARSH_NAMES)
    if sharing.harsh_names == "everywhere" and Right.HARSH_CLASSES in rights:
        return rights | Right.HARSH_NAMES
    return rights


def is_tunable(setting: str) -> bool:
    return any(f"{setting}.".startswith(f"{name}.") for name in TUNABLE)


def is_visible(setting: str, rights: Right) -> bool:
    return is_tunable(setting) or (setting in VISIBLE and VISIBLE[setting] in rights)
