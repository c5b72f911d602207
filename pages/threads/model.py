"""Starting and stopping the model. It reads beside the pages, for the owner of this computer alone."""

import threading
from dataclasses import dataclass, field

import streamlit as st

from pages.shared import text, workspace
from pages.shared.opened import Opened
from socroles_core import api
from socroles_core.advice.reading import ReadingList
from socroles_core.audience import Right
from socroles_core.common import counted
from socroles_core.community import Community
from socroles_core.errors import SocrolesError
from socroles_core.settings.tone import SUGGESTED_MODEL

SECONDS_BETWEEN_LOOKS = 2


@dataclass
class Run:
    """One for the whole process, since a model takes all the cores that it is given."""

    thread: threading.Thread | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    task: str = ""
    share: float = 0.0
    error: SocrolesError | OSError | None = None

    @property
    def is_on(self) -> bool:
        return self.thread is not None and self.thread.is_alive()

    def start(self, opened: Opened, community: Community) -> None:
        settings, place = opened.view.settings, opened.place

        def report(task: str, share: float | None) -> None:
            self.task, self.share = task, share or 0.0

        def is_stopped() -> bool:
            return self.stop.is_set() or opened.is_deleted or opened.source is not community

        def read() -> None:
            try:
                api.read_with_model(community, settings, place, report, is_stopped)
            except (SocrolesError, OSError) as error:
                self.error = error

        self.stop.clear()
        self.task, self.share, self.error = "Starting", 0.0, None
        self.thread = threading.Thread(target=read, daemon=True)
        self.thread.start()


@st.cache_resource(show_spinner=False)
def current_run() -> Run:
    return Run()


def controls(found: ReadingList) -> None:
    space = workspace.current()
    if not (space.is_owner and space.analysis.may(Right.FILES)) or current_run().is_on:
        return
    tone = space.settings.tone
    label = f"The model has read {found.read_by_model:,} of {found.texts:,}" if tone.model else "Let a model read too"
    help = "A text classifier finds insults that the rules miss."
    with st.popover(label, icon=":material/neurology:", help=help), st.container(width=420):
        text.quiet(
            "A model finds many insults that the rules miss. It is downloaded from Hugging Face when you start it, and "
            "reads on this computer, the newest messages first. Its scores only order this list."
        )
        name = st.text_input(
            "Model",
            tone.model or SUGGESTED_MODEL,
            key=space.key(f"model-{tone.model}"),
            help="A text classifier's name or folder. The suggested one reads English, and takes 440 MB.",
        )
        output = st.text_input(
            "Its output that means an attack",
            tone.model_output,
            key=space.key(f"model-output-{tone.model_output}"),
            help="Prefer one for insults to one for toxicity, which fires on harmless mentions of identity.",
        )
        is_begun = found.read_by_model and (name, output) == (tone.model, tone.model_output)
        waiting = counted(found.texts - found.read_by_model, "message")
        with st.container(horizontal=True):
            label = f"Go on with {waiting}" if is_begun else "Start reading"
            if st.button(label, type="primary", disabled=not name.strip(), help="You can stop it, and go on later."):
                start(name, output)
                st.rerun()
            if tone.model:
                help = "Its scores are kept, in case you choose it again."
                st.button("Do without", on_click=space.update, args=({"tone.model": ""},), help=help)


def start(name: str, output: str) -> None:
    space = workspace.current()
    space.update({"tone.model": name, "tone.model_output": output})
    if not space.problem and not current_run().is_on and isinstance(space.opened.source, Community):
        current_run().start(space.opened, space.opened.source)


def progress() -> None:
    space = workspace.current()
    if not space.is_owner:
        return
    run = current_run()
    if run.is_on:
        _watch(run)
    elif run.error:
        text.problem(space.cause_of(run.error) if space.analysis.may(Right.FILES) else "The model could not read.")
        run.error = None


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def _watch(run: Run) -> None:
    """Only this part is drawn again, so that no card moves under the reader's hand."""
    if not run.is_on:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(run.share, text.escaped("Stopping" if run.stop.is_set() else run.task) + "…")
        st.button("Stop", on_click=run.stop.set, help="What it has read is kept.")
