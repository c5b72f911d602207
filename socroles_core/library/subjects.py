"""A saved community's subjects. They are found when first asked for, and saved before anything could change them."""

from pathlib import Path

from socroles_core.community import Community, Update
from socroles_core.community.tables import SUBJECTS
from socroles_core.settings import Settings


def settle_subjects(community: Community, settings: Settings) -> bool:
    """Store with an open community the subjects that an analysis of it shows, and say whether they are new."""
    # These are slow to load, and every reader's worker loads this module.
    from socroles_core.features.history import history_of
    from socroles_core.features.spam import waves_of
    from socroles_core.subjects.keeping import is_current, model_of
    from socroles_core.subjects.storing import store_model, stored_model

    count = settings.review.subject_count
    if not community.size or is_current(stored_model(community), community, count):
        return False
    history = history_of(community, settings.lexicon)
    store_model(community, model_of(history, waves_of(history), count))
    return True


def carry_subjects(update: Update, settings: Settings) -> None:
    """Give the updated community the subjects that were shown before."""
    from socroles_core.subjects.storing import store_model, stored_model

    settle_subjects(update.before, settings)
    store_model(update.community, stored_model(update.before))


def write_subjects(folder: Path, community: Community, has_lost_texts: bool) -> None:
    """Where a text may have been retracted or edited, the words that only it held are left out."""
    from socroles_core.subjects.storing import stored_model, without_lost_words

    model = stored_model(community)
    if has_lost_texts and model.subjects and model.digest != community.digest:
        model = without_lost_words(model, community)
    (folder / SUBJECTS).write_text(model.model_dump_json(), encoding="utf-8")
