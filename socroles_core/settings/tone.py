"""How messages are judged."""

from socroles_core.settings.base import Group


class ToneSettings(Group):
    attacks: bool = True  # without, nothing rests on whether a message attacks anyone
