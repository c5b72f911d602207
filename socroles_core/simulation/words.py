"""Handles and messages for a made-up gardening forum."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.common import IntArray
from socroles_core.simulation.subjects import MATTERS, NAMES, matter, matter_of

_MOODS = re.findall(
    r"\w+",
    """Amber Autumn Breezy Bright Brisk Calm Copper Dappled Dewy Dusky Early Frosty Gentle Golden Hardy Hazy
    Leafy Little Mellow Misty Mossy Northern Patient Quiet Rainy Rustic Shady Silver Sunny Tall Velvet Wild""",
)
_PLANTS = re.findall(
    r"\w+",
    """Acorn Alder Aster Basil Birch Bramble Cedar Clover Dahlia Fennel Fern Foxglove Juniper Larch Lupin Maple
    Marigold Medlar Nettle Orchid Parsnip Quince Radish Sorrel Spruce Teasel Thistle Thyme Tulip Turnip
    Yarrow""",
)

# Each voice has openings, middles and endings; a message is one of each. {} is the thread's subject.
_VOICES = {
    "visitor": (
        (
            "This is my first year with {} and the leaves are turning yellow.",
            "I have a problem with the {} on my balcony.",
            "Something is eating my {} at night and I am worried about them.",
            "I inherited some {} with the plot and do not know where to begin.",
            "There are brown spots all over the {} since the storm.",
        ),
        (
            "They get sun until noon and I water them every other day.",
            "I moved them to a larger pot, but it made no difference.",
            "The soil here is heavy clay and it stays wet for days.",
            "They came from the market in May and looked fine at first.",
            "The bed faces north, behind a tall fence.",
        ),
        (
            "What should I try next, and is it too late for this season?",
            "Has anyone here seen this before, and what did you do?",
            "Sorry if this has been asked, I could not find it in the archive.",
            "Would it be better to dig them up and start again?",
            "Is there a book that you would give to a beginner?",
        ),
    ),
    "supporter": (
        (
            "Those {} look lovely, thank you for posting this.",
            "I had the same question about my own {} last week.",
            "This is the best thread on {} that I have read so far.",
            "I never knew that about {}, and I have grown them for years.",
            "You have talked me into trying {} after all.",
        ),
        (
            "I have saved it so that I can find it again in the spring.",
            "I mostly read along here, and I learn something each time.",
            "It is good to see how other people go about it.",
            "The pictures make it so much easier to follow.",
            "I have passed this on to my sister, who has the plot next door.",
        ),
        (
            "Please let us know how it turns out in the end.",
            "I will be following this one with interest.",
            "Good luck with the rest of the season.",
            "Thanks again for taking the time to write it up.",
            "I am looking forward to the next part.",
        ),
    ),
    "socialiser": (
        (
            "We spent the whole weekend out among the {} with the children.",
            "My grandmother always grew {}, so this made me smile.",
            "I promised myself no more {} this year and came home with six.",
            "The dog has decided that the {} are the best place for a nap.",
            "We drove past a whole field of {} on holiday.",
        ),
        (
            "The neighbours came over and we ended up talking until it got dark.",
            "It rained all afternoon, so we had tea in the shed.",
            "My back is complaining today, but it was worth it.",
            "The robin followed me round the plot all morning.",
            "I lost my trowel again and found it in the compost.",
        ),
        (
            "Who else is coming to the seed swap on Saturday?",
            "I hope that you and the family are all doing well.",
            "It is always a pleasure to hear your news.",
            "Drop by for a slice of cake if you are passing.",
            "How did your open day go in the end?",
        ),
    ),
    "host": (
        (
            "Here is this week's tour of the {}, from seed tray to bed.",
            "I ran a small trial of {} in three kinds of compost.",
            "It is time for our monthly show and tell, and the theme is {}.",
            "I have finally written up how I raise {} without a greenhouse.",
            "These are the {} that won a ribbon at the village show.",
        ),
        (
            "I kept notes on every step, with the dates and what it all cost.",
            "The south side did far better than I had expected.",
            "You can see the difference that a month of mulching makes.",
            "Half went under fleece and half took their chances.",
            "The cheapest method turned out to be as good as any.",
        ),
        (
            "Show us yours, and tell us what you would do differently.",
            "I will try the best of these on a larger scale next year.",
            "I will post an update when the first results are in.",
            "It would be good to see this repeated on sandy soil.",
            "Spare seed is yours if you send me an envelope.",
        ),
    ),
    "helper": (
        (
            "With {} that usually points to too much water at the roots.",
            "This is common with {}, and it is easy to put right.",
            "I would check the {} for aphids before you change anything else.",
            "A late frost does that to {}, even under cover.",
            "It sounds as if the {} have simply outgrown their spot.",
        ),
        (
            "Let the top of the soil dry out, then feed them once a fortnight.",
            "Cut back to a healthy bud and clear away the fallen leaves.",
            "A layer of compost in autumn will help more than any spray.",
            "Lift one gently and see whether the roots are white and firm.",
            "Give them more air, and water in the morning rather than at dusk.",
        ),
        (
            "They should recover in two or three weeks, so be patient.",
            "Come back with a picture if that does not help.",
            "You are welcome to ask again if any of that is unclear.",
            "Mine did the same last spring and came back well.",
            "If in doubt, wait a week before you do anything more.",
        ),
    ),
    "attack": (
        (
            "You are an idiot if that is how you treat {}.",
            "You clearly have no idea what you are talking about.",
            "What a moron you are, nobody grows {} like that.",
            "Shut up about your {}, you clueless fool.",
        ),
        (
            "I have been doing this for thirty years and I have read enough.",
            "This has been explained here a hundred times already.",
            "The whole thread is a waste of an afternoon.",
        ),
        ("You are pathetic.", "Get lost, you loser.", "You are too stupid for this hobby."),
    ),
}
# One of these follows the opening sentence. {} is the matter that the thread is about.
_ASIDES = ("I am thinking of {}.", "It has to do with {}.", "So much for {}.", "And then there is the matter of {}.")

VOICES = tuple(_VOICES)
_CHOICES = 60  # divisible by every number of sentences above, so that each is as likely


def handles(count: int, random: np.random.Generator) -> list[str]:
    names = random.permutation([mood + plant for mood in _MOODS for plant in _PLANTS]).tolist()
    return [f"{names[number % len(names)]}{number // len(names) or ''}" for number in range(count)]


def texts(voice: IntArray, subject: IntArray, thread: IntArray, author: IntArray, turn: IntArray) -> pa.Array:
    """`turn` counts each author's messages. They go through their sentences in order, so none repeats soon."""
    parts = []
    for part in range(3):
        sentences = [
            options[part][choice % len(options[part])].format(name)
            for options in _VOICES.values()
            for name in NAMES
            for choice in range(_CHOICES)
        ]
        chosen = (voice.astype(np.int64) * len(NAMES) + subject) * _CHOICES + (turn + author // 5**part) % _CHOICES
        parts.append(pa.array(sentences).take(chosen))
    asides = [
        aside.format(matter(own, number)) for own in range(len(NAMES)) for number in range(MATTERS) for aside in _ASIDES
    ]
    parts.insert(1, pa.array(asides).take((subject * MATTERS + matter_of(thread)) * len(_ASIDES) + turn % len(_ASIDES)))
    return pc.binary_join_element_wise(*parts, " ")
