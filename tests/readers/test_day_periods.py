"""The expected hours are those of CLDR's rules for day periods."""

import pytest

from socroles_core.readers.io.times import read_time


@pytest.mark.parametrize(
    ("stamp", "clock"),
    [
        ("2024/3/14 凌晨12:10", "00:10"),
        ("2024/3/14 清晨6:10", "06:10"),
        ("2024/3/14 中午12:10", "12:10"),
        ("2024/3/14 中午1:10", "13:10"),
        ("2024年3月14日晚上9:10", "21:10"),
        ("24. 3. 14. 오후 3:10", "15:10"),
        ("2024. 3. 14. PM 3:10", "15:10"),
        ("2024. 03. 14. du. 3:10", "15:10"),
        ("14.03.2024 ÖS 3:10", "15:10"),
        ("14/3/24, 12:10 π.μ.", "00:10"),
        ("١٤\u200f/٣\u200f/٢٠٢٤، ١٢:١٠ ص", "00:10"),
        ("3:10 CH, 14/03/2024", "15:10"),
        ("14/03/2024 3:10 da tarde", "15:10"),
        # A weekday and a preposition that are day periods in other languages.
        ("14.03.2024 Sa. 12:10", "12:10"),
        ("3:10 em 14/03/2024", "03:10"),
    ],
)
def test_the_word_beside_a_clock_tells_the_part_of_the_day(stamp, clock):
    assert str(read_time(stamp)) == f"2024-03-14 {clock}:00"
