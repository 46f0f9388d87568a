"""Small projects and contracts with the right answer marked."""

import pytest

from support.cases import cases_in, check


@pytest.mark.parametrize(
    "case",
    [case for group in ("projects", "guards", "quiet", "protocol") for case in cases_in(group)],
    ids=lambda case: f"{case.parent.name}/{case.name}",
)
def test_a_case_gets_its_answer(case):
    check(case)
