"""Small projects and contracts with the right answer marked."""

import pytest

from support.cases import cases_in, check

PAST_THE_LIMIT_ON_WORK = {"nested-functions-are-analysed.sol"}


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(
            case, marks=pytest.mark.xfail(case.name in PAST_THE_LIMIT_ON_WORK, reason="", strict=True)
        )
        for case in cases_in("projects")
    ],
    ids=lambda case: case.name,
)
def test_projects(case):
    check(case)
