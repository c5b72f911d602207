"""What an administrator has changed about the subjects."""

from pydantic import Field

from socroles_core.settings.base import Group


class SubjectEdit(Group):
    """For the subject with this `key`. That of a tag or a section is its name."""

    key: str
    name: str = Field(default="", max_length=60)
    into: str = ""  # the key of the subject that it is merged into
    hidden: bool = False


class SubjectEdits(Group):
    edits: tuple[SubjectEdit, ...] = ()

    def with_edit(self, keys: tuple[str, ...], **changes: str | bool) -> list[SubjectEdit]:
        """The edits once these subjects have had the changes. One that no longer changes anything is left out."""
        edits = {edit.key: edit for edit in self.edits}
        edits |= {key: edits.get(key, SubjectEdit(key=key)).changed(changes) for key in keys}
        return [edit for edit in edits.values() if edit != SubjectEdit(key=edit.key)]
