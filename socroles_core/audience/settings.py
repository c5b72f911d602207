"""The settings under which an audience's results are worked out, and those that it is shown."""

from typing import Any

from socroles_core.audience.directory import Directory
from socroles_core.audience.rights import Right, is_visible
from socroles_core.settings import Settings
from socroles_core.settings.classes import PAPER_RULES, Rule
from socroles_core.settings.roles import RoleName


def working_settings(settings: Settings, directory: Directory) -> Settings:
    """What may not be seen is not worked out, so that no other figure gives it away."""
    rights, changes = directory.rights, dict[str, Any]()
    rules = settings.classes.rules
    if Right.NAMES not in rights:
        changes["roles.names"] = _harmless_names(settings, directory)
        changes["classes.rules"] = rules = _numbered(rules, directory)
    if Right.HARSH_CLASSES not in rights:
        changes["classes.rules"] = [rule for rule in rules if not rule.harsh]
    if directory.hides_title(settings.sharing.title):
        changes["sharing.title"] = ""
    if Right.ATTACKS not in rights:
        changes["tone.attacks"] = False
    return settings.changed(changes) if changes else settings


def visible_settings(settings: Settings, rights: Right) -> Settings:
    """The others are at their defaults."""
    return Settings().changed(settings.values(name for name in settings.dotted_names() if is_visible(name, rights)))


def written_settings(settings: Settings, directory: Directory) -> Settings:
    """The visible settings with the ids and names that the directory shows, for a file."""
    settings = visible_settings(settings, directory.rights)
    if not directory.is_masked:
        return settings

    def ids(member_ids: tuple[str, ...]) -> list[str]:
        return directory.ids(member_ids).dropna().tolist()

    scope, reviews = settings.scope, settings.advice.reviewed
    return settings.changed(
        {
            "sharing.pseudonyms": True,
            "tone.verdicts": [],  # a message's id or digest leads to its author
            "advice.corrections": [],
            "subjects.edits": [],
            "scope.not_spam": sorted(ids(scope.not_spam)),
            "roles.names": _harmless_names(settings, directory),
            "classes.rules": _numbered(settings.classes.rules, directory),
            "scope.sections": [directory.sections.get(section, "") for section in scope.sections],
            "scope.left_out": sorted(ids(scope.left_out)),
            "scope.merges": [ids(person) for person in scope.merges],
            "advice.reviewed": [
                review.changed(member_id=shown) for review in reviews for shown in ids((review.member_id,))
            ],
        }
    )


def _harmless_names(settings: Settings, directory: Directory) -> list[RoleName]:
    return [given for given in settings.roles.names if not directory.gives_away(given.name)]


def _numbered(rules: tuple[Rule, ...], directory: Directory) -> tuple[Rule, ...]:
    """The rules, with a number for each class of the user's own whose name may give a member away."""
    stock = {rule.name for rule in PAPER_RULES}
    hidden = list(filter(directory.gives_away, dict.fromkeys(rule.name for rule in rules if rule.name not in stock)))
    return tuple(
        rule.changed(name=f"Own class {hidden.index(rule.name) + 1}") if rule.name in hidden else rule for rule in rules
    )
