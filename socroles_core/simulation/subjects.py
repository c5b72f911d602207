"""What a made-up gardening forum talks about: each subject's own words, and the titles made of them."""

import numpy as np
import pyarrow as pa

from socroles_core.common import BoolArray, IntArray

# By section: each plant, with the matters that go with it.
SECTIONS = {
    "Vegetables": {
        "tomatoes": "blight, side shoots, trusses, splitting, cordons, grow bags",
        "runner beans": "blackfly, wigwams, pods, trenches, poles, stringiness",
        "leeks": "blanching, dibbers, bolting, shanks, leaf miners, earthing up",
        "courgettes": "gluts, marrows, pollination, mosaic virus, bitterness, cloches",
    },
    "Flowers": {
        "roses": "black spot, deadheading, hips, ramblers, suckers, thorns",
        "dahlias": "tubers, earwigs, staking, pompons, disbudding, storage",
        "sweet peas": "tendrils, scent, netting, root trainers, pinching, obelisks",
        "peonies": "ants, crowns, wilt, hoops, division, blind shoots",
    },
    "Fruit": {
        "apple trees": "canker, grafting, rootstocks, codling moth, espaliers, windfalls",
        "raspberries": "canes, beetles, wires, fruit cages, jam, spur dieback",
        "figs": "fan training, ripening, wasps, sap, warm walls, fruitlets",
        "strawberries": "straw, weevils, grey mould, blackbirds, planters, alpines",
    },
    "Houseplants": {
        "ferns": "fronds, misting, spores, humidity, terrariums, bathrooms",
        "orchids": "keikis, bark, spikes, aerial roots, rebloom, mealybugs",
        "succulents": "rosettes, grit, offsets, stretching, windowsills, leaf cuttings",
        "palms": "spider mites, brown tips, draughts, repotting, radiators, scale insects",
    },
    "Wildlife": {
        "hedges": "hawthorn, nesting, laying, hedgehogs, whips, trimming",
        "pond lilies": "algae, frogs, baskets, duckweed, liners, dragonflies",
        "meadow flowers": "yellow rattle, scything, cornflowers, butterflies, poppies, hay",
        "foxgloves": "bumblebees, biennials, self-sowing, woodland, toxicity, spires",
    },
}
# The sample's story brings these two in. The second is one question, asked again and again.
STORY = {
    "rain barrels": "drought, the hosepipe ban, gutters, drip irrigation, downpipes, greywater",
    "slugs": "copper tape",
}
_SUBJECTS = {name: matters.split(", ") for own in (*SECTIONS.values(), STORY) for name, matters in own.items()}
NAMES = tuple(_SUBJECTS)
PER_SECTION = 4
RISING, REPEATED = (NAMES.index(name) for name in STORY)
MATTERS = 6

_ASKING = ("{0}: what about {1}?", "A question about {0} and {1}", "Can anyone explain {1} with {0}?")
_TELLING = ("{0} this year: {1} and {2}", "My {0}, from {1} to {2}", "Notes on {0} and {1}")


def matter(subject: int, number: int) -> str:
    own = _SUBJECTS[NAMES[subject]]
    return own[number % len(own)]


def titles(subject: IntArray, asks: BoolArray, thread: IntArray) -> pa.Array:
    """A thread's number chooses the wording, and the matter that all its messages come back to."""
    options = [
        title.format(name, matter(number, first), matter(number, first + 1)).capitalize()
        for number, name in enumerate(NAMES)
        for first in range(MATTERS)
        for title in (*_TELLING, *_ASKING)
    ]
    wording = asks * len(_TELLING) + thread // (PER_SECTION * MATTERS) % len(_ASKING)
    return pa.array(options).take((subject * MATTERS + matter_of(thread)) * 2 * len(_ASKING) + wording)


def matter_of(thread: IntArray) -> IntArray:
    return (thread // PER_SECTION % MATTERS).astype(np.int64)
