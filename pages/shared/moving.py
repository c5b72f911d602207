"""The live pictures on a page, and the moves that come back from them while a hand is down."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, NamedTuple

import streamlit as st

from pages.shared import text, workspace
from socroles_core import live
from socroles_core.errors import SocrolesError

_MOUNT = """
export default function ({ data, parentElement, setTriggerValue }) {
  if (!parentElement.live) {
    const root = parentElement.appendChild(element("div", { className: "live" }));
    const mounted = { line: channel((move) => mounted.send("move", move)) };
    parentElement.live = Object.assign(mounted, { show: { picture, corners }[data.kind](root, mounted.line) });
  }
  parentElement.live.send = setTriggerValue;
  parentElement.live.line.heard(data.echo);
  parentElement.live.show(data.scene);
}
"""


class Move(NamedTuple):
    name: str
    value: Any


def fragment(draw: Callable[[], None]) -> Callable[[], None]:
    """A part that is drawn again alone. Streamlit would show its errors as tracebacks, past the shell."""

    @st.fragment
    @wraps(draw)
    def guarded() -> None:
        try:
            draw()
        except (SocrolesError, OSError, MemoryError) as error:
            text.problem(workspace.current().cause_of(error))

    return guarded


def held(name: str) -> Move | None:
    """Call it first in a fragment. It gives the move of a hand that is still down, and else acts on the last one.

    A move that has ended runs the whole page again.
    """
    move = st.session_state.pop(_key(name, "move"), None)
    if move and move["name"] == "open":
        st.switch_page(text.page("members"), query_params={"member": str(move["value"])})
    if move and move["is_final"]:
        st.rerun()
    return Move(move["name"], move["value"]) if move else None


def show(
    name: str,
    scene: live.Scene,
    on_release: Callable[[Move], object] = id,
    kind: Literal["picture", "corners"] = "picture",
) -> None:
    """Draw a scene. What its controls send is the user's input like any other, and `on_release` must check it."""
    key, state = _key(name, "live"), st.session_state

    def take() -> None:
        if isinstance(move := state[key].get("move"), dict):
            state[_key(name, "move")], state[_key(name, "echo")] = move, move["count"]
            if move["is_final"] and move["name"] != "open":
                with workspace.current().refusing():
                    on_release(Move(move["name"], move["value"]))

    data = {"kind": kind, "scene": scene, "echo": state.get(_key(name, "echo"))}
    component = st.components.v2.component("live", js=live.script() + _MOUNT, isolate_styles=False)
    component(key=key, data=data, on_move_change=take)


def _key(name: str, part: str) -> str:
    return workspace.current().key(f"{part}-{name}")
