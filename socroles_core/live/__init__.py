"""Pictures that move under the hand, for the dashboard and the report alike.

Python gives a scene: places, colours, and the figures for every stop of a slider. The scripts here only draw it.
"""

from socroles_core.live.graph import Colouring, drawn_part, graph_scene
from socroles_core.live.roles import role_scene
from socroles_core.live.scripts import Scene, script, slider, style

__all__ = ["Colouring", "Scene", "drawn_part", "graph_scene", "role_scene", "script", "slider", "style"]
