"""The only code that writes saved data: listing, opening, saving, updating, deleting and migrating."""

from socroles_core.library.communities import (
    OWN_FILES,
    SUFFIX,
    InDoubt,
    is_saved_community,
    keep_subjects,
    open_community,
    replace_community,
    save_community,
    save_or_update,
    update_community,
    with_suffix,
)
from socroles_core.library.documents import DOCUMENTS, checked_documents, is_saved_documents, save_documents
from socroles_core.library.home import Entry, delete, entries, is_saved, new_place, settings_of, settings_place, tidy
from socroles_core.library.judgements import keep_judgements, take_judgements
from socroles_core.library.manifest import MANIFEST
from socroles_core.library.settings import Stamp, change_settings, saved_settings, stamp_of
from socroles_core.library.syncs import save_synced, sync_state

__all__ = [
    "DOCUMENTS",
    "MANIFEST",
    "OWN_FILES",
    "SUFFIX",
    "Entry",
    "InDoubt",
    "Stamp",
    "change_settings",
    "checked_documents",
    "delete",
    "entries",
    "is_saved",
    "is_saved_community",
    "is_saved_documents",
    "keep_judgements",
    "keep_subjects",
    "new_place",
    "open_community",
    "replace_community",
    "save_community",
    "save_documents",
    "save_or_update",
    "save_synced",
    "saved_settings",
    "settings_of",
    "settings_place",
    "stamp_of",
    "sync_state",
    "take_judgements",
    "tidy",
    "update_community",
    "with_suffix",
]
