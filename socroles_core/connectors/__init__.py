"""Fetch a live forum's records, for its platform's reader. Nothing else in the core calls the network for data."""

from socroles_core.connectors.client import Clock, Key, Stopped, SyncError
from socroles_core.connectors.discourse.forum import forum_address
from socroles_core.connectors.discourse.refusals import NeedsKey
from socroles_core.connectors.discourse.state import synced_address
from socroles_core.connectors.discourse.syncing import Sync

__all__ = ["Clock", "Key", "NeedsKey", "Stopped", "Sync", "SyncError", "forum_address", "synced_address"]
