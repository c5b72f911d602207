import ast
from pathlib import Path

import pytest

CORE = Path(__file__).parents[1] / "socroles_core"
LAYERS = [
    *(
        "common",
        "notes",
        "errors",
        "shortages",
        "scratch",
        "executor",
        "cluster",
        "blas",
        "cache",
        "paging",
        "uncertainty",
        "settings",
    ),
    *("community", "features", "roles", "subjects", "library", "readers", "connectors", "simulation"),
    *("changes", "graph", "classes", "review", "advice"),
    *("stages", "analysis", "audience", "comparison", "charts", "live", "export", "api", "cli", "__main__", "__init__"),
]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} imports relatively"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    "layer", sorted(path.stem for path in CORE.iterdir() if path.stem not in ("py", "__pycache__"))
)
def test_a_package_imports_only_from_those_above_it_and_never_the_dashboard(layer):
    for path in [*CORE.glob(f"{layer}.py"), *CORE.glob(f"{layer}/**/*.py")]:
        for name in imports_of(path):
            top, _, inner = name.partition(".")
            assert top not in ("streamlit", "pages"), f"{path} imports {name}"
            if top == "socroles_core":
                assert LAYERS.index(inner.partition(".")[0]) <= LAYERS.index(layer), f"{path} imports {name}"
