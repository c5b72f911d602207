"""A process that updates a saved community and changes its settings until it is killed, and says what it finished."""

import random
import sys
from itertools import count
from pathlib import Path

from socroles_core import library
from tests.builders import batch_of, message


def main(place, name):
    draws = random.Random(name)
    for step in count():
        mark = f"{name}-{step}"
        if draws.random() < 0.6:
            batch = batch_of([message(f"{mark}-{number}", "ana", step, text=mark) for number in range(3)])
            library.update_community(place, batch, lambda settings: settings)
            print("messages", mark, flush=True)
        else:
            library.change_settings(place, lambda now, mark=mark: now.changed(lexicon=now.lexicon | {mark: 1}))
            print("setting", mark, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
