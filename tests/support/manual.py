"""The pages of the manual, and the examples in them."""

import re

from support.program import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text(), re.DOTALL)


def example(page, language):
    return examples(ROOT / "docs" / page, language)[0]
