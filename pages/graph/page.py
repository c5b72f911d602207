"""Who is tied to whom, at a threshold that can be defended or set by hand."""

from pages.graph import picture, sections
from pages.shared import controls, text, workspace
from pages.shared.wording import worded

analysis = workspace.current().analysis
if len((graph := analysis.graph).ties):
    picture.show()
    text.notes(graph.notes)
    is_by_subject = graph.ties.measure == "affiliation" and analysis.settings.graph.affiliation == "subject"
    pairs = (
        {"Never met": sections.never_met}
        if is_by_subject and analysis.has_messages
        else {"Ties beyond chance": sections.beyond_chance}
    )
    controls.tabs(
        {
            "Settings and files": sections.method,
            "Central members and bridges": sections.people,
            **pairs,
            "Subgroups": sections.subgroups,
            "The paper's loop": sections.rounds,
        },
    )
else:
    text.notice(" ".join(map(worded, graph.notes)))
    sections.method()
