"""Results as files: tables, a graph for Gephi, and a report to pass around."""

from socroles_core.export.comparison import write_comparison
from socroles_core.export.csv import csv_bytes
from socroles_core.export.gexf import gexf_text
from socroles_core.export.methods import methods_text
from socroles_core.export.note import note_html, note_text
from socroles_core.export.report import report_html
from socroles_core.export.results import results_zip, write_results
from socroles_core.export.subjects import faq_text
from socroles_core.export.summary import settings_toml, summary_of
from socroles_core.export.tables import TABLES

__all__ = [
    "TABLES",
    "csv_bytes",
    "faq_text",
    "gexf_text",
    "methods_text",
    "note_html",
    "note_text",
    "report_html",
    "results_zip",
    "settings_toml",
    "summary_of",
    "write_comparison",
    "write_results",
]
