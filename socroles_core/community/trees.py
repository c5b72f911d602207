"""Follow replies up to where their conversation began."""

from collections.abc import Mapping


def roots(parents: Mapping[str, str]) -> dict[str, str]:
    """The top of each key's chain of parents. A chain that runs in a circle ends at the circle's least id.

    >>> roots({"c": "b", "b": "a", "x": "y", "y": "x"})
    {'c': 'a', 'b': 'a', 'x': 'x', 'y': 'x'}
    """
    found: dict[str, str] = {}
    for node in parents:
        chain: dict[str, int] = {}
        while node in parents and node not in found and node not in chain:
            chain[node] = len(chain)
            node = parents[node]
        root = min(list(chain)[chain[node] :]) if node in chain else found.get(node, node)
        found.update(dict.fromkeys(chain, root))
    return found
