"""Small projects and contracts with the right answer marked."""

import pytest

from support.cases import cases_in, check

KNOWN_FAULTS = {
    "guard-is-in-the-proxy.sol": "each contract is judged alone",
}


def marked(case):
    fault = KNOWN_FAULTS.get(case.name)
    return pytest.param(case, marks=[pytest.mark.xfail(reason=fault, strict=True)] if fault else [])


@pytest.mark.parametrize(
    "case",
    [marked(case) for group in ("projects", "guards", "quiet") for case in cases_in(group)],
    ids=lambda case: f"{case.parent.name}/{case.name}",
)
def test_a_case_gets_its_answer(case):
    check(case)
