"""What counts as an attack. Each rule is an example and its template, in the notation of grammar.py.

A rule earns its place by finding a true attack in real messages that the others miss; docs/tone.md has the exceptions.
"""

from enum import Enum, auto

from socroles_core.features.tone.attacks.rules import ability, contempt, dismissals, identity, name_calling, threats


class Target(Enum):
    """How much a rule's own words say about who is meant, and so how much its surroundings must."""

    AIMED = auto()  # they mean the reader, a named member or a group of people
    UNAIMED = auto()  # they name nobody, and count unless the words nearby are about the author or a third person
    STRAY = auto()  # a harsh word in no known pattern: it counts in a short retort with "you" and no other use


RULES = {
    Target.AIMED: name_calling.AIMED
    | ability.AIMED
    | contempt.AIMED
    | dismissals.AIMED
    | threats.AIMED
    | identity.AIMED,
    Target.UNAIMED: name_calling.UNAIMED | ability.UNAIMED,
    Target.STRAY: name_calling.STRAY,
}
