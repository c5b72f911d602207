"""methods.md: what was done with these settings, as a paper would put it."""

import jinja2

from socroles_core.audience import View
from socroles_core.common import VERSION, counted, listed
from socroles_core.export.markdown import as_text
from socroles_core.roles import resampling
from socroles_core.roles.space import BLOCK_LABELS
from socroles_core.settings.classes import PAPER_RULES


def methods_text(analysis: View) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("socroles_core.export", "."),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["plain"] = lambda typed: as_text(str(typed))
    return environment.get_template("methods.md.jinja").render(
        analysis=analysis,
        settings=analysis.written_settings,
        version=VERSION,
        counted=counted,
        listed=listed,
        block_labels=BLOCK_LABELS,
        resamples=resampling.RESAMPLES,
        paper_rules=PAPER_RULES,
    )
