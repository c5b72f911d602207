"""summary.json and settings.toml: what came out, and all that it takes to get it again."""

from typing import Any

from socroles_core.audience import View
from socroles_core.common import VERSION
from socroles_core.settings import to_toml


def summary_of(analysis: View) -> dict[str, Any]:
    provenance, graph = analysis.provenance, analysis.graph
    summary: dict[str, Any] = {
        "community": None,
        "simulated": provenance.simulated,
        "skipped": provenance.skipped,
        "roles": None,
        "graph": {
            "threshold": graph.threshold,
            "ties": len(graph.ties),
            "kept": int(graph.kept.sum()),
            "decided_by": graph.decided_by,
        },
        "classes": None,
        "leaving": None,
        "review": None,
        "notes": list(map(str, analysis.notes)),
    }
    if not analysis.has_messages:
        return summary | {"documents": {name: analysis.sizes[name] for name in ("documents", "actors")}}
    totals, roles = analysis.activity.totals, analysis.roles
    summary["community"] = {
        "messages": totals.messages,
        "threads": totals.threads,
        "members": analysis.sizes["members"],
        "active_members": totals.active_members,
        "first": totals.first.isoformat(timespec="seconds"),
        "last": totals.last.isoformat(timespec="seconds"),
    }
    summary["roles"] = {
        "c": len(roles.names),
        "m": analysis.settings.roles.m,
        "window": roles.features.windows.unit,
        "partition_coefficient": round(roles.partition_coefficient, 6),
        "stability": round(float(analysis.role_stability["recovered"].mean()), 6),
    }
    summary["classes"] = {name: int(size) for name, size in analysis.classes.sizes.items()}
    active = analysis.classes.sizes_among(analysis.presence["is_active"])
    summary["active_classes"] = {name: int(size) for name, size in active.items()}
    review = analysis.review
    findings = [finding.worded(review.health.words, analysis.directory.labels) for finding in review.findings]
    summary["review"] = review.summary() | {"findings": findings}
    if forecast := analysis.forecast:
        scores = {
            name: round(getattr(forecast.backtest, name), 6) for name in ("auc", "auc_by_count", "auc_by_recency")
        }
        low, high = (round(bound, 6) for bound in analysis.auc_interval)
        summary["leaving"] = scores | {"auc_low": low, "auc_high": high, "ranked_by": forecast.backtest.best}
    return summary


def settings_toml(analysis: View) -> str:
    return to_toml(analysis.written_settings, {"version": VERSION, "digest": analysis.digest})
