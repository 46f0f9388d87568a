"""The pages of `audit` and `overview` in headless Chromium."""

import pytest
from playwright.sync_api import expect

from support.auditing import audit
from support.contracts import SAVINGS, swapped
from support.git import commit_files, git
from support.program import solassay

LIBRARY = """pragma solidity 0.8.30;
library Pay {
    function out(address to, uint256 n) internal { send(to, n); }
    function send(address to, uint256 n) private { relay(to, n); }
    function relay(address to, uint256 n) private {
        (bool ok,) = to.call{
            value: n
        }("");
        require(ok);
    }
}
"""
ROUTED = (
    swapped(SAVINGS)
    .replace("contract Savings", 'import "./Pay.sol"; contract Routed')
    .replace('(bool ok,) = msg.sender.call{value: owed}("");', "Pay.out(msg.sender, owed);")
    .replace("require(ok);", "")
)
MARKUP = "</script></pre><img src=x onerror=alert(1)>"
FILES = {
    "foundry.toml": "",
    "src/Pay.sol": LIBRARY,
    "src/Routed.sol": ROUTED,
    'src/"><b>.sol': SAVINGS.replace("external onlyOwner {", f"external {{ /* {MARKUP} */"),
    "src/Many.sol": "contract Many {" + "".join(f"\nuint256 v{n};" for n in range(60)) + "}",
}


@pytest.fixture(params=[1366, 390], ids=["laptop", "phone"])
def page(browser, request):
    """The test fails on any console message, script error, alert or request."""
    context = browser.new_context(viewport={"width": request.param, "height": 800}, offline=True)
    page, events = context.new_page(), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: events.append(what))
    page.on("request", lambda request: request.url.startswith("file:") or events.append(request.url))
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= request.param
    context.close()
    assert events == []


def test_filters_and_a_link_to_one_finding(page, shoot, tmp_path):
    project = commit_files(tmp_path / "savings", FILES)
    findings = audit(project, "--all")["findings"]
    solassay("audit", "--all", "--out", tmp_path / "audit.html", cwd=project, code=1)
    page.goto((tmp_path / "audit.html").as_uri())
    width, shown = page.viewport_size["width"], page.locator("article:visible")
    expect(page.locator("h1")).to_contain_text(f"savings at {git(project, 'rev-parse', 'HEAD')[:7]}")
    shoot(page, f"audit-{width}")
    expect(shown).to_have_count(100)
    page.get_by_role("button").click()
    expect(shown).to_have_count(len(findings))
    last = shown.last.get_attribute("id")

    page.get_by_label("Severity").select_option("high")
    expect(shown).to_have_count(2)
    page.get_by_label("File").select_option('src/"><b>.sol')
    expect(shown).to_contain_text([MARKUP])
    page.get_by_label("Rule").select_option("reentrancy")
    expect(page.locator("output")).to_have_text(f"0 of {len(findings)}")
    page.get_by_label("File").select_option("")
    expect(shown.locator("pre").first).to_contain_text('}("");')
    expect(shown.locator("li:visible")).to_have_count(3)
    shown.get_by_text("2 steps in libraries").click()
    assert shown.locator("ol").evaluate_all("lists => lists.map(list => list.start)") == [1, 3, 5]
    expect(shown.locator("li:visible")).to_have_count(5)
    shown.get_by_role("link").click()
    link = page.url

    # A link wins over the filters, and works in a new tab.
    page.evaluate(f"location.hash = '{last}'")
    expect(page.locator(f"#{last} pre").first).to_be_in_viewport()
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("article:target summary").first).to_be_in_viewport()
    expect(page.locator("article:target")).to_have_attribute("data-rule", "reentrancy")
    shoot(page, f"audit-finding-{width}")


def test_the_overview(page, shoot, tmp_path):
    solassay("overview", "--out", "overview.html", cwd=commit_files(tmp_path, FILES))
    page.goto((tmp_path / "overview.html").as_uri())
    expect(page.locator("table").first).to_contain_text("owner")
    expect(page.locator("svg text")).to_have_text(["Routed", "Savings", "receivers", "payers"])
    shoot(page, f"overview-{page.viewport_size['width']}")
