"""A window that moves over a long text, in which patterns are matched."""

import re
from collections.abc import Callable, Iterator
from typing import IO

from socroles_core.errors import InputError

LOOKAHEAD = 1 << 16
BLOCK = 1 << 20
LONGEST_ROW = 100_000_000  # characters; a row of a table that is not read may hold a whole attachment
_SPACE = re.compile(r"[\s\0\x1a\ufeff]*+")
_LINE = re.compile(r"[^\n]*+\n")


class Scanner:
    def __init__(self, text: IO[str], name: str, report: Callable[[int], None]) -> None:
        self._text, self._name, self._report = text, name, report
        self._window, self._at, self._lines_before = "", 0, 0
        self._is_exhausted = False
        self.characters = 0  # read so far

    def has_more(self) -> bool:
        """Pass over white space, and say whether anything follows."""
        while True:
            if space := _SPACE.match(self._window, self._at):
                self._at = space.end()
            if len(self._window) - self._at > LOOKAHEAD or not self._extend():
                return self._at < len(self._window)

    def takes(self, text: str) -> bool:
        """Pass over this short text if it comes next."""
        if is_next := self._window.startswith(text, self._at):
            self._at += len(text)
        return is_next

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The match of a short pattern, which is not passed over."""
        return pattern.match(self._window, self._at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        """Pass over a match of any length, which must come next."""
        while True:
            found = pattern.match(self._window, self._at)
            if (found and found.end() < len(self._window)) or not self._extend():
                break
        if not found:
            raise self.fault("is cut off or damaged")
        self._at = found.end()
        return found

    def lines_until(self, last: str) -> Iterator[str]:
        """The whole lines after the present one and before the line `last`, in blocks."""
        self.take(_LINE)
        self._at -= 1
        mark = f"\n{last}\n"
        while True:
            found = self._window.find(mark, self._at)
            end = found if found >= 0 else self._window.rfind("\n", self._at)
            if end > self._at:
                yield self._window[self._at + 1 : end]
            self._at = end + len(mark) if found >= 0 else end
            if found >= 0:
                return
            if not self._extend():
                raise self.fault("is cut off")

    def fault(self, what: str) -> InputError:
        """An error that names the line. It never quotes it, since any line may hold a secret."""
        line = self._lines_before + self._window.count("\n", 0, self._at) + 1
        return InputError(f"{self._name}, line {line:,}: the dump {what}. Make or download the backup again.")

    def _extend(self) -> bool:
        """What is left of the window at least doubles, so that a long row is scanned in linear time."""
        if self._is_exhausted:
            return False
        left = len(self._window) - self._at
        if left > LONGEST_ROW:
            raise self.fault("is damaged, or has a row past the limit of 100 MB")
        more = self._text.read(min(max(BLOCK, left), LONGEST_ROW + 1 - left))
        self._is_exhausted = not more
        self._lines_before += self._window.count("\n", 0, self._at)
        self._window, self._at = self._window[self._at :] + (more or "\n"), 0
        self.characters += len(more)
        self._report(self.characters)
        return True
