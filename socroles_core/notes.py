"""What the core has to tell a person, as data. The terminal and the dashboard each word a remedy in their own way."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Remedy:
    """A setting that would help."""

    action: str  # an imperative with no full stop, such as "Choose the order"
    setting: str  # its dotted name; a table's column is "map.FIELD"
    values: tuple[str, ...] = ("VALUE",)  # to choose from, or a word in capitals that stands for one

    def __str__(self) -> str:
        """As the commands say it.

        >>> print(Remedy("Name the column", "map.author", ("COLUMN",)))
        Name the column with --map author=COLUMN.
        """
        group, _, field = self.setting.partition(".")
        option = f"--map {field}" if group == "map" else f"--set {self.setting}"
        return f"{self.action} with {' or '.join(f'{option}={value}' for value in self.values)}."


@dataclass(frozen=True)
class Note:
    text: str  # whole sentences that name no option or control
    remedy: Remedy | None = None
    about: str = ""  # the dotted name of a setting whose value is at fault

    def __str__(self) -> str:
        said = f"{self.about}: {self.text}" if self.about else self.text
        return f"{said} {self.remedy}" if self.remedy else said
