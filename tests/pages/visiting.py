"""Going through the dashboard without a browser."""

from pathlib import Path

PAGES = {path.parent.name: path for path in (Path(__file__).parents[2] / "pages").glob("*/page.py")}


def visit_everything(app, member_ids=None):
    """Every tab of every page, and the profiles of these members or else of the first and last in the ranking."""
    for page, path in sorted(PAGES.items()):
        app.query_params.clear()
        yield app.switch_page(path).run(), page
        for label in [tab.label for tab in app.tabs][1:]:
            app.session_state["tab"] = app.query_params["tab"] = label
            yield app.run(), f"{page}: {label}"
    analysis = app.session_state["workspace"].analysis
    if analysis.has_messages:
        ranked = analysis.members.sort_values("rank").index
        for member_id in member_ids or ranked[:: max(len(ranked) - 1, 1)]:
            app.query_params["member"] = analysis.directory.ids([member_id])[0]
            yield app.switch_page(PAGES["members"]).run(), f"profile of {member_id}"
        app.query_params.clear()
        for thread_id in analysis.directory.titles.of(analysis.threads.head(1))["thread_id"]:
            app.query_params["thread"] = thread_id
            yield app.switch_page(PAGES["threads"]).run(), f"thread {thread_id}"
        app.query_params.clear()
        for name in analysis.subjects.names[:1]:
            app.query_params["subject"] = name
            yield app.switch_page(PAGES["subjects"]).run(), "one subject"
        app.query_params.clear()


def sent(app):
    """All that the page sends to the browser, as text."""
    return "".join(str(node.proto) for node in app._tree if getattr(node, "proto", None) is not None)
