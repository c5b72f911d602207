"""Who is tied to whom, at a threshold that can be defended or set by hand."""

from pages.graph import picture, sections
from pages.shared import controls, text, workspace
from pages.shared.wording import worded

if len((graph := workspace.current().analysis.graph).ties):
    picture.show()
    text.notes(graph.notes)
    controls.tabs(
        "graph",
        {
            "Settings and files": sections.method,
            "Central members and bridges": sections.people,
            "Subgroups": sections.subgroups,
            "How the threshold was found": sections.rounds,
        },
    )
else:
    text.notice(" ".join(map(worded, graph.notes)))
    sections.method()
