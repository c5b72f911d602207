"""Discourse's lists of categories, which say what each is called and whether it is public."""

from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import listed_values, unwrapped
from socroles_core.readers.io.records import Record


class Category(Record):
    id: str
    name: str
    read_restricted: bool | None = None
    subcategory_ids: tuple[str, ...] = ()
    subcategory_list: tuple["Category", ...] = ()


def categories_in(files: list[SourceFile]) -> dict[str, Category]:
    """By id. Where two lists differ, the one that restricts a category counts."""
    listed = [
        Category.checked(category, file, place)
        for file in files
        for place, value in listed_values(file)
        for holder in unwrapped(value, "categories") or [{"categories": [value] if unwrapped(value, "id") else []}]
        for category in unwrapped(holder["categories"], "id")
    ]
    listed += [inner for each in listed for inner in each.subcategory_list]
    by_number = {  # without include_subcategories, a list gives no more than their ids
        inner: Category(id=inner, name=f"Category {inner}", read_restricted=each.read_restricted or None)
        for each in listed
        for inner in each.subcategory_ids
    }
    return by_number | {each.id: each for each in sorted(listed, key=lambda each: bool(each.read_restricted))}
