"""Real text: replicas of public exports, each beside its peer."""

import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from benchmarks import replicas
from benchmarks.commands import analyzed, imported, released, run_command, side_by_side
from benchmarks.figures import Figure, seconds

Replicate = Callable[[Path, Path, int], None]

TEN_TIMES_URHO3D = 368_980
# what it is, how it is made, and its messages
EXPORTS: dict[str, tuple[str, Replicate, int]] = {
    "stack-exchange": ("Stack Exchange", replicas.stack_exchange, 300_000),
    "reddit": ("Reddit", replicas.reddit, 300_000),
    "slack": ("Slack", replicas.slack, 300_000),
    "slack-zip": ("Slack in its zip", replicas.zipped_slack, 300_000),
    "telegram": ("Telegram", replicas.telegram, 300_000),
    "mail": ("mail", replicas.mail, 100_000),
    "html": ("HTML posts in a CSV", replicas.html_table, 300_000),
}


def discourse(folder: Path, data: Path) -> Iterator[Figure]:
    def parse() -> None:
        for path in source.iterdir():
            json.loads(path.read_bytes())

    source = _replica(replicas.discourse, TEN_TIMES_URHO3D, folder, data)
    peer = seconds(parse, 2)
    for command, own, at_most in (("import", imported(source, folder), 3), ("analyze", analyzed(source, folder), 4.5)):
        work = f"`{command}`, Urho3D's topic files ten times over, against `json.loads`"
        yield Figure(f"{work} (processor: {own.processor:.0f} s)", own.seconds, peer, at_most)
        yield Figure("its peak memory, against the limit", own.memory, 2, 1, "GB")


def against_release(name: str, folder: Path, data: Path) -> Iterator[Figure]:
    label, replicate, messages = EXPORTS[name]
    source = _replica(replicate, messages, folder, data)
    own, peer = imported(source, folder), imported(source, folder, code=released(folder))
    yield side_by_side(f"`import`, {label}, {messages:,} messages", own, peer, 1 / 2)


def cluster(folder: Path, data: Path) -> Iterator[Figure]:
    """The share of the work that stays with the command."""
    from distributed import LocalCluster

    source = _replica(replicas.discourse, TEN_TIMES_URHO3D, folder, data)
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as workers:
        before = _children_s_seconds()
        own = imported(source, folder, f"--cluster={workers.scheduler_address}").processor
        theirs = _children_s_seconds() - before
    yield Figure(
        "`import --cluster` of those topics: the command's processor time, against all", own, own + theirs, 1 / 4
    )


def _children_s_seconds() -> float:
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def saved(folder: Path, data: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(dir=folder) as temporary:
        community = Path(temporary, "urho3d.socroles")
        run_command("import", _replica(replicas.discourse, TEN_TIMES_URHO3D, folder, data), f"--out={community}")
        first, again = (analyzed(community, folder).seconds for _ in range(2))
    yield Figure("`analyze` of those topics, saved and unchanged, again, against the first time", again, first, 1 / 3)


def _replica(replicate: Replicate, messages: int, folder: Path, data: Path) -> Path:
    if not (out := folder / f"{replicate.__name__}-{messages}").exists():
        replicate(data, unfinished := Path(tempfile.mkdtemp(dir=folder), "replica"), messages)
        unfinished.rename(out)
    for path in filter(Path.is_file, out.rglob("*")):  # or else the first to run would pay for the disk alone
        path.read_bytes()
    return out
