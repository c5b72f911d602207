"""From stated facts to the three tables: their schema, the policy, and the merge."""

from socroles_core.community.batch import Batch, Update
from socroles_core.community.collector import Collector
from socroles_core.community.database import Database
from socroles_core.community.documents import Documents
from socroles_core.community.merge.times import ListedFile
from socroles_core.community.signals import SIGNALS
from socroles_core.community.tables import Community, Provenance

__all__ = [
    "SIGNALS",
    "Batch",
    "Collector",
    "Community",
    "Database",
    "Documents",
    "ListedFile",
    "Provenance",
    "Update",
]
