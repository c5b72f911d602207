"""Names for roles, from what stands out in them: a word for how they take part, and one or two for the rest."""

from collections import Counter

import numpy as np
import pandas as pd

from socroles_core.common import BoolArray, FloatArray, counted, listed
from socroles_core.features.sums.windows import Features
from socroles_core.roles.scores import DIRECTIONS, INTENT_SHARES

FREQUENT = 0.9  # standard deviations of log messages
TRUE_OF = 0.9  # of a role's rows must mostly do what it is named for
STANDS_OUT = 0.55  # standard deviations from the mean row

# What a column is called when a role has much of it, and when it has little.
_TRAITS = {
    "likes": ("well-liked", "low-key"),
    "shares": ("popular", ""),
    "replies_received": ("engaging", "overlooked"),
    "friends": ("well-connected", ""),
    "partners": ("well-connected", ""),
    "personal_posts": ("sociable", ""),
    "privacy": ("private", ""),
    "likes_given": ("appreciative", ""),
    "negative_share": ("problem-focused", "upbeat"),
    "thanks_share": ("grateful", ""),
    "usual_words": ("thorough", "brief"),
    "subjects_spanned": ("wide-ranging", ""),
}
_BUSIER = {"occasional": "regular", "regular": "frequent", "frequent": "prolific"}
_MEDIA = {"l": "link sharers", "p": "photo sharers", "v": "video sharers"}

_LABELS = {
    "messages": "Messages",
    "threads": "Threads started",
    "replies": "Replies",
    "likes_given": "Likes given",
    "friends": "Friends",
    "partners": "People talked with",
    "personal_posts": "Personal posts",
    "privacy": "Privacy level",
    "negative_share": "Negative words",
    "replies_received": "Replies drawn per message",
    "likes": "Likes per message",
    "shares": "Shares per message",
    "follow_ups": "Follow-ups in own threads",
    "helps": "Replies to others",
    "comments": "Comments to others",
    "help_share": "Replying",
    "own_share": "Own threads",
    "ask_share": "Asking",
    "tell_share": "Telling",
    "answer_share": "Answering",
    "discuss_share": "Discussing",
    "thanks_share": "Thanking",
    "usual_words": "Words per message",
    "subjects_spanned": "Subjects",
}
_CHAT_LABELS = {"threads": "Talks opened", "helps": "Messages to someone", "help_share": "Responding"}
# For each intent: what those who mostly write it are called, and what such messages do.
_INTENTS = {
    "asks": ("askers", "ask, or follow up their own question"),
    "tells": ("sharers", "tell of something in their own thread"),
    "answers": ("answerers", "answer others' questions"),
    "discusses": ("commenters", "comment on what others put forward"),
}
# What a role's first sentence counts, in the singular and the plural.
_COUNTED = {
    "threads": ("thread", "threads"),
    "follow_ups": ("follow-up", "follow-ups"),
    "helps": ("answer to others", "answers to others"),
    "comments": ("comment", "comments"),
}


def column_labels(features: Features) -> dict[str, str]:
    """What each column of a profile is called. Chat has no threads to speak of."""
    return _LABELS | ({} if features.has_threads else _CHAT_LABELS) | {column: column for column in features.own}


def habits_of(features: Features, holds: BoolArray, by_content: bool) -> pd.DataFrame:
    """For each role and each noun that the source can bear out, the share of its rows of which the noun is true.

    It is true of a row if more than half of its messages are of that kind. `holds` is (roles, rows). The narrower
    nouns come first.
    """
    values, counts = features.values, {}
    if by_content:
        content = features.content
        counts = {noun: content[intent] for intent, (noun, _) in _INTENTS.items()}
        counts["responders"] = content["answers"] + content["discusses"]
        counts["starters"] = content["asks"] + content["tells"]
    else:
        if "helps" in values:
            counts["answerers" if features.has_threads else "responders"] = values["helps"]
        if "follow_ups" in values:
            counts["askers"] = values["threads"] + values["follow_ups"]
        if "comments" in values:
            counts["commenters"] = values["comments"]
    is_true = {noun: (2 * count > values["messages"]).to_numpy() for noun, count in counts.items()}
    rows = holds.sum(axis=1).clip(1)
    return pd.DataFrame({noun: (holds & own).sum(axis=1) / rows for noun, own in is_true.items()}, np.arange(len(rows)))


def role_names(profiles: pd.DataFrame, typical: pd.DataFrame, habits: pd.DataFrame, sequences: list[str]) -> list[str]:
    """A distinct name for each role, from its standard scores, typical values, habits and action sequence."""
    if len(profiles) == 1:
        return ["Everyone alike"]
    nouns = [_noun(typical.iloc[role], habits.iloc[role], sequence) for role, sequence in enumerate(sequences)]
    adjectives = [
        _adjective(profiles.iloc[role], typical["messages"].iloc[role], noun) for role, noun in enumerate(nouns)
    ]
    activity = profiles.get("messages", pd.Series(0.0, profiles.index))
    for namesakes in _namesakes(adjectives, nouns):
        runner_up, busiest = activity.iloc[namesakes].sort_values().index[-2:]
        if activity[busiest] - activity[runner_up] >= STANDS_OUT:
            adjectives[busiest] = _BUSIER.get(adjectives[busiest], adjectives[busiest])
    names = [f"{adjective} {noun}" for adjective, noun in zip(adjectives, nouns, strict=True)]
    for namesakes in _namesakes(adjectives, nouns):
        for role in namesakes:
            # What sets it apart from its namesakes, as long as it is true beside everyone too.
            own, others = profiles.iloc[role], profiles.iloc[[other for other in namesakes if other != role]].mean()
            traits = _traits(own.where(own * (own - others) > 0), others, 0.3)
            if extra := [word for word in traits if word != adjectives[role]]:
                names[role] = f"{adjectives[role]}, {extra[0]} {nouns[role]}"
    return [name[0].upper() + name[1:] for name in numbered(names)]


def numbered(names: list[str]) -> list[str]:
    """Names made distinct by a number after each repeat."""
    distinct: list[str] = []
    for name in names:
        options = (name, *(f"{name} {number}" for number in range(2, len(names) + 2)))
        distinct.append(next(option for option in options if option not in distinct))
    return distinct


def _namesakes(adjectives: list[str], nouns: list[str]) -> list[list[int]]:
    names = list(zip(adjectives, nouns, strict=True))
    repeated = [name for name, count in Counter(names).items() if count > 1]
    return [[role for role, own in enumerate(names) if own == name] for name in repeated]


def _noun(typical: pd.Series, habits: pd.Series, sequence: str) -> str:
    messages, likes_given = typical["messages"], typical.get("likes_given", 0)
    if messages < 0.5 or (likes_given > 3 * messages and messages < 3):
        return "supporters"
    borne_out = [str(noun) for noun in habits.index[habits >= TRUE_OF]]
    # Unless the text says so, a thread that is opened with a photo or a link is not taken to ask anything.
    if borne_out in ([], ["askers"]) or borne_out[0] == "sharers":
        for letter, noun in _MEDIA.items():
            if sequence.count(letter) > 0.6 * len(sequence):
                return noun
    if borne_out:
        return borne_out[0]
    if "askers" not in habits:
        return "posters"
    if habits.get("responders", habits["answerers"]) > 0.5:
        return "contributors"
    return "all-rounders" if messages >= 5 else "participants"


def _adjective(profile: pd.Series, messages: float, noun: str) -> str:
    activity = profile.get("messages", 0)
    if own := _traits(profile.drop(list(_LABELS), errors="ignore"), profile * 0, STANDS_OUT):
        return own[0]  # a researcher's own column, which they added to see it
    if messages < 0.5:
        return "silent"
    if activity >= FREQUENT:
        return "frequent"
    pace = "regular" if activity >= 0.1 else "occasional" if messages >= 1.35 else "one-off"
    strong = _traits(profile.drop(["partners", "negative_share"], errors="ignore").clip(lower=0), profile * 0, 1.0)
    return strong[0] if strong else "quiet" if noun == "supporters" else pace


def _traits(profile: pd.Series, against: pd.Series, at_least: float) -> list[str]:
    """Words for where a profile differs from another, the largest difference first."""
    gaps = (profile - against).dropna()
    words = {column: (f"high-{column}", f"low-{column}") for column in gaps.index if column not in _LABELS} | _TRAITS
    gaps = gaps[gaps.index.isin(list(words)) & (gaps.abs() >= at_least)].sort_values(key=abs, ascending=False)
    return [word for column, gap in gaps.items() if (word := words[column][int(gap < 0)])]


def describe(profile: pd.Series, typical: pd.Series, features: Features, intents: str) -> str:
    """One or two sentences on a role, in its typical values. `intents` is one on what its messages do, if known."""
    kinds = _COUNTED if "follow_ups" in typical else {}
    doing = listed(counted(typical[kind], *nouns) for kind, nouns in kinds.items() if round(typical.get(kind, 0)))
    if not round(typical["messages"]):
        sentences = ["Writes next to nothing."]
    elif intents:
        sentences = [f"About {counted(typical['messages'], 'message')} a {features.windows.unit}.", intents]
    elif not kinds and round(typical.get("helps", 0)):
        doing = f"{counted(typical['messages'], 'message')} a {features.windows.unit}"
        sentences = [f"About {doing}, {typical['helps']:,.0f} to someone in particular."]
    else:
        sentences = [f"About {doing or counted(typical['messages'], 'message')} a {features.windows.unit}."]
    labels = column_labels(features)
    marked = profile.drop(["messages", "replies", *_COUNTED, *DIRECTIONS, *INTENT_SHARES.values()], errors="ignore")
    marked = marked[marked.abs() >= STANDS_OUT].sort_values(key=abs, ascending=False)[:2]
    for word, columns in (("High", marked.index[marked > 0]), ("Low", marked.index[marked < 0])):
        if len(columns):
            sentences.append(f"{word} in {listed(labels[column].lower() for column in columns)}.")
    return " ".join(sentences)


def intents_in_words(features: Features, memberships: FloatArray) -> str:
    """What the one or two commonest kinds of a role's messages do."""
    counts = memberships @ features.content[list(_INTENTS)]
    shares = counts / max(memberships @ features.values["messages"], 1e-9)
    (first, most), (second, _) = shares.nlargest(2).items()
    if most > 0.6:
        return f"Most {_INTENTS[first][1]}."
    if shares.sum() < 0.6:
        return "It is unknown what many of them do."
    return f"Some {_INTENTS[first][1]}, and some {_INTENTS[second][1]}."
