"""analyze, import and simulate. Each imports the core only when it runs, so that help comes at once."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from socroles_core.cli import options
from socroles_core.cli.options import Given
from socroles_core.cli.terminal import reporting
from socroles_core.common import Progress, counted
from socroles_core.errors import LibraryError
from socroles_core.settings import Settings
from socroles_core.settings.files import recorded_digest

if TYPE_CHECKING:
    from socroles_core.community import Community


def analyze(
    sources: options.Sources,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    settings: options.SettingsFile = None,
    changes: options.Changes = None,
    mapping: options.Mapping = None,
    actors: options.Actors = None,
    lexicon: options.Lexicon = None,
    pseudonyms: options.Pseudonyms = False,
    features: options.Features = None,
    survey: Annotated[bool, typer.Option("--survey", help="Also write survey.csv: fits over c and m.")] = False,
    cluster: options.Cluster = None,
) -> None:
    """Run the whole analysis, and write tables, a graph file and a report."""
    from socroles_core import api, library
    from socroles_core.cluster import on_cluster
    from socroles_core.community import Community
    from socroles_core.export.folder import check_folder
    from socroles_core.export.results import FILES, write_results

    with reporting() as progress, on_cluster(cluster):
        library.tidy(*sources)
        check_folder(out, FILES, [*sources, *filter(None, (actors, lexicon, features))])
        given = Given(settings, changes, mapping, lexicon, pseudonyms)
        chosen = given.settings_for(*sources)
        written_for = settings and recorded_digest(settings.read_bytes())  # now, since the results may replace the file
        source = api.read_source(*sources, settings=chosen, actors=actors, progress=progress)
        if given.starts_model and isinstance(source, Community):
            is_saved = len(sources) == 1 and library.is_saved(sources[0])
            place = sources[0] if is_saved else library.settings_place(source, sources, api.settings_of(*sources))
            _read_with_model(source, chosen, place, progress)
        analysis = api.analyze(source, settings=chosen, features=features, progress=progress)
        analysis = analysis.without_lapsed(api.settings_of(*sources))
        write_results(analysis, out, survey)
    if settings and written_for not in (None, analysis.digest):
        print(f"Note: {settings.name} was written for other input, so the results may differ.", file=sys.stderr)
    if analysis.has_messages:
        totals = analysis.activity.totals
        print(f"{counted(totals.messages, 'message')} by {counted(totals.active_members, 'member')}.")
    _print_caveats(analysis.provenance.skipped, analysis.notes)
    print(f"The results are in {out}. Start with report.html.")


def _read_with_model(community: "Community", settings: Settings, place: Path, progress: Progress) -> None:
    from socroles_core import api

    try:
        api.read_with_model(community, settings, place, progress)
    except KeyboardInterrupt:
        print("The model was stopped. What it has read is kept, and the same command goes on.", file=sys.stderr)


def _print_caveats(skipped: dict[str, int], notes: Iterable[object]) -> None:
    for reason, count in skipped.items():
        print(f"Skipped ({reason}): {count:,}")
    for note in notes:
        print(f"- {note}")


def import_(
    sources: options.Sources,
    out: Annotated[Path, typer.Option(metavar="NAME.socroles", help="The community to save, or to update.")],
    settings: options.SettingsFile = None,
    changes: options.Changes = None,
    mapping: options.Mapping = None,
    lexicon: options.Lexicon = None,
    force: Annotated[bool, typer.Option("--force", help="Update even if it looks foreign, or takes out much.")] = False,
    cluster: options.Cluster = None,
) -> None:
    """Read an export once and save it. A community saved before is updated, and keeps its settings."""
    from socroles_core import library
    from socroles_core.cluster import on_cluster
    from socroles_core.community import Update
    from socroles_core.readers import collect

    out = library.with_suffix(out)
    given = Given(settings, changes, mapping, lexicon)
    with reporting() as progress, on_cluster(cluster):
        library.tidy(out, *sources)
        is_update = library.is_saved_community(out)
        sources = [source for source in sources if source.resolve() != out.resolve()] or [out]
        chosen = given.settings_for(out) if is_update else given.settings_for(*sources)
        batch = collect(*sources, settings=chosen, progress=progress, is_update=is_update)
        progress("Saving", None)
        try:
            outcome = library.save_or_update(out, batch, chosen, given.over, force, progress)
        except library.InDoubt as error:
            raise LibraryError(f"{error} Save it under another name, or update all the same with --force.") from None
        community = outcome.community if isinstance(outcome, Update) else outcome
        if given.starts_model:
            _read_with_model(community, chosen, out, progress)
    size = counted(community.size, "message")
    print(f"Updated {out}: {size}. {outcome}." if isinstance(outcome, Update) else f"Saved {out}: {size}.")
    _print_caveats(community.provenance.skipped, community.provenance.notes)


def simulate(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the tables and the planted truth.")],
    members: Annotated[int | None, typer.Option(help="By default 400, as in the sample.")] = None,
    messages: Annotated[int | None, typer.Option(help="By default 40 for each member.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same community.")] = 0,
) -> None:
    """Make up a community with planted roles, role changes, groups and flamers."""
    from socroles_core import simulation

    with reporting() as progress:
        progress("Simulating", None)
        simulation.simulate(members, messages, seed).write(out, progress)
    print(f"A simulated community is in {out}, and what was planted in {out / 'truth'}.")
