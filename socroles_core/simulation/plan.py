"""The truth that is planted: roles, the careers that lead through them, and how each role behaves."""

from typing import NamedTuple

FIRST_MONTH = "2023-01"
MONTHS = 24
MEMBERS_PER_GROUP = 80
LOYALTY_TO_GROUP = 0.9  # the share of replies and reactions that stay in one's own group
BRIDGE_EVERY = 9  # one member in so many also frequents the next group
BRIDGING_SHARE = 0.3  # of such a member's replies
ATTACK_SHARE = 0.75  # of a flamer's replies


class Habits(NamedTuple):
    """What a role does in an ordinary month."""

    threads: float
    replies: float
    likes_given: float
    appeal: float  # how readily its messages are liked and shared
    draw: float  # how readily its threads are answered
    personal: float  # share of its messages
    media: tuple[float, float, float, float]  # shares of status, link, photo and video
    friends: float
    privacy: tuple[float, float, float]  # chances of public, private and secret


ROLES = {
    "visitor": Habits(1.25, 0.02, 0.1, 0.3, 1.0, 0.0, (0.92, 0.02, 0.06, 0.0), 2, (0.85, 0.1, 0.05)),
    "supporter": Habits(0.0, 1.2, 11, 0.3, 0.5, 0.0, (0.98, 0.02, 0.0, 0.0), 8, (0.6, 0.3, 0.1)),
    "socialiser": Habits(0.3, 10, 9, 0.5, 0.8, 0.6, (0.8, 0.02, 0.16, 0.02), 45, (0.5, 0.45, 0.05)),
    "host": Habits(7, 1.5, 1.5, 3.0, 1.4, 0.03, (0.15, 0.1, 0.55, 0.2), 30, (0.95, 0.05, 0.0)),
    "helper": Habits(0.1, 27, 1.5, 1.2, 1.0, 0.0, (0.5, 0.46, 0.02, 0.02), 25, (0.9, 0.1, 0.0)),
}


class Career(NamedTuple):
    first: str
    then: str
    share: float  # of members
    months: float  # how long it lasts, on average and in proportion to the others


CAREERS = (
    Career("visitor", "visitor", 0.47, 1.0),
    Career("supporter", "supporter", 0.14, 6),
    Career("socialiser", "socialiser", 0.08, 9),
    Career("host", "host", 0.05, 12),
    Career("helper", "helper", 0.03, 18),
    Career("visitor", "helper", 0.08, 11),
    Career("supporter", "socialiser", 0.09, 12),
    Career("host", "supporter", 0.06, 10),
)
