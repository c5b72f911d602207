"""A community's model of subjects as a file. Saving needs only this, and so does not wait for the solvers to load."""

from uuid import uuid4

import numpy as np
import pandas as pd

from socroles_core.community import Community
from socroles_core.community.tables import SUBJECTS
from socroles_core.subjects.model import Model, weights_of
from socroles_core.subjects.texts import in_parts


def store_model(community: Community, model: Model) -> None:
    """In the open copy, from which the library saves it."""
    fresh = community.folder.path / f"{uuid4().hex}.new"
    fresh.write_text(model.model_dump_json(), encoding="utf-8")
    fresh.replace(community.folder.path / SUBJECTS)


def stored_model(community: Community) -> Model:
    """The one that was saved with it; an empty one if there is none."""
    path = community.folder.path / SUBJECTS
    return Model.model_validate_json(path.read_bytes()) if path.exists() else Model()


def without_lost_words(model: Model, community: Community) -> Model:
    """Without the words that none of the community's messages holds any more."""
    terms = weights_of(model.subjects)[0]
    everything, held = pd.DataFrame({"row": np.arange(community.size), "is_first": True}), set[str]()
    for found in in_parts(community, everything, lambda read, _: read.terms.intersection(terms)):
        held.update(found)
        if len(held) == len(terms):
            break
    return model.with_only(held)
