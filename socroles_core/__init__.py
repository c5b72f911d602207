"""Roles, ties and behaviour classes of an online community, from its export.

>>> import socroles_core as socroles
>>> analysis = socroles.analyze(socroles.simulate(members=60, messages=900).community())
>>> analysis
<Analysis of Allotment Talk (simulated): 900 messages and 60 members>
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from socroles_core.analysis import Analysis
    from socroles_core.api import analyze, compare
    from socroles_core.audience import View
    from socroles_core.errors import SocrolesError
    from socroles_core.export import write_comparison, write_results
    from socroles_core.readers import read
    from socroles_core.settings import Settings, load_settings
    from socroles_core.simulation import simulate

__all__ = [
    "Analysis",
    "Settings",
    "SocrolesError",
    "View",
    "analyze",
    "compare",
    "load_settings",
    "read",
    "simulate",
    "write_comparison",
    "write_results",
]

# Loaded on first use, so that `socroles --help` and the dashboard's launcher do not wait for pandas.
_HOMES = {
    "Analysis": "analysis",
    "View": "audience",
    "analyze": "api",
    "compare": "api",
    "write_comparison": "export",
    "SocrolesError": "errors",
    "write_results": "export",
    "read": "readers",
    "Settings": "settings",
    "load_settings": "settings",
    "simulate": "simulation",
}
_PACKAGES = ("advice", "changes", "charts", "classes", "graph", "review", "roles")


def __dir__() -> list[str]:
    return [*_HOMES, *_PACKAGES]


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name in _PACKAGES:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
