"""Who may see and change what. Pages, charts and files get every result through a View."""

from socroles_core.audience.directory import Directory
from socroles_core.audience.rights import OWNER, PUBLIC, REPORT, Right
from socroles_core.audience.view import View

__all__ = ["OWNER", "PUBLIC", "REPORT", "Directory", "Right", "View"]
