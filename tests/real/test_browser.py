"""The HTML report in headless Chromium. Its auditors are scripted."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support.program import solassay
from support.reviewing import script, verdict
from support.server import REENTRANCY, answer, completion
from support.simulation import model_flags, simulated
from support.suites import FIXED, VULNERABLE, make_suite
from support.tables import write_counts

MARKUP = "</script></pre><img src=x onerror=alert(1)><a href=//127.0.0.1:9>\u202e"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            # Chromium's sandbox does not start as root.
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-background-networking"],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. The test fails on any console message, script error, alert or request."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, offline=True)
    page = context.new_page()
    address = (tmp_path / "report.html").as_uri()
    events = []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: events.append(what))
    page.on("request", lambda request: request.url == address or events.append(request.url))

    def open_report(source):
        solassay("report", source, "--out", tmp_path / "report.html")
        page.goto(address)
        return page

    yield open_report
    context.close()
    assert events == []


@pytest.fixture
def page(show, serve, run, tmp_path):
    flags = model_flags(serve(simulated), "a-60", "b-98", "c-50")
    run.bench("--suite", make_suite(tmp_path / "suite", 40), "--experiments", "1,2,3", *flags)
    return show(run.folder)


def test_from_the_verdict_to_a_raw_reply_by_keyboard(page):
    expect(page.locator("main > section").first.locator(".lead")).to_contain_text("b-98")
    in_verdict = page.locator("#verdict a[href*='row=']:focus")
    for _ in range(40):
        page.keyboard.press("Tab")
        if in_verdict.count():
            break
    page.keyboard.press("Enter")
    expect(page.locator("#evidence h2")).to_contain_text("b-98")
    while not page.locator("#evidence td a:focus").count():
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("pre.source")).to_have_count(2)
    assert json.loads(page.locator("pre.reply").first.inner_text()) == {"findings": [REENTRANCY]}
    expect(page.locator("#evidence li").first).to_contain_text("nearest to")
    page.get_by_text("Prompt", exact=True).first.click()
    expect(page.locator("pre.prompt").first).to_be_visible()
    page.go_back()
    expect(page.locator("#evidence td a").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#evidence")).to_be_hidden()


def test_every_count_leads_to_that_many(page):
    pairs = page.evaluate("""async () => {
        const pairs = [];
        for (const link of document.querySelectorAll("main td a[href*='show=']")) {
            if (!/^\\d+$/.test(link.textContent) || link.hash === location.hash) continue;
            const shown = new Promise((done) => {
                new MutationObserver(done).observe(evidence, {childList: true});
            });
            location.hash = link.hash;
            await shown;
            const rows = [...document.querySelectorAll("#evidence tr[data-count]")];
            const listed = rows.reduce((sum, row) => sum + +row.dataset.count, 0);
            pairs.push([link.hash, +link.textContent, listed]);
        }
        return pairs;
    }""")
    assert len(pairs) > 50
    assert [pair for pair in pairs if pair[1] != pair[2]] == []


def test_tables_sort_by_number(page):
    table = page.locator("table", has=page.get_by_role("button", name="TP", exact=True)).first
    column = table.locator("thead th").all_text_contents().index("TP")
    for descending in (True, False):
        table.get_by_role("button", name="TP", exact=True).click()
        values = list(map(int, table.locator(f"td:nth-child({column + 1})").all_text_contents()))
        assert values == sorted(values, reverse=descending) != sorted(values, reverse=not descending)


def test_it_fits_a_laptop_a_phone_and_paper_in_light_and_dark(page, request):
    backgrounds = set()
    for width, scheme, media in ((1366, "light", "screen"), (390, "dark", "screen"), (720, "dark", "print")):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme, media=media)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        backgrounds.add((media, page.evaluate("getComputedStyle(document.body).backgroundColor")))
        if folder := request.config.getoption("screenshots"):
            page.screenshot(path=Path(folder) / f"{media}-{width}.png", full_page=True)
    assert len(backgrounds) == 3
    assert ("print", "rgb(255, 255, 255)") in backgrounds


def test_markup_stays_text(show, serve, run, study, tmp_path):
    reply = answer(REENTRANCY | {"name": MARKUP})
    server = serve(lambda _: completion(reply, model=MARKUP))
    suite = make_suite(tmp_path / "s", positive=f"{VULNERABLE}// {MARKUP}", negative=FIXED)
    path = study(f'[model.{json.dumps(MARKUP)}]\nid = "compatible/m"')
    run.bench(path, "--suite", suite, "--experiments", "none", "--base-url", server.url)
    page = show(run.folder)
    page.locator("#verdict a[href*='row=']").first.click()
    page.locator("#evidence td a").first.click()
    for part in ("#evidence h2", "pre.source", "pre.reply", "#evidence li", "#verdict"):
        expect(page.locator(part).first).to_contain_text(MARKUP[:-1])
    assert page.locator("img, a:not([href^='#']):not(.point)").count() == 0
    assert "\u202e" not in page.evaluate("document.body.textContent")


def test_a_table_of_counts_has_figures_and_no_dead_link(show, tmp_path):
    page = show(write_counts(tmp_path / "counts.csv"))
    assert page.locator(".dot").count() >= 90
    assert page.locator("a[href*='row=']").count() == 0


def test_a_line_that_the_fix_only_moves_is_shaded(show, serve, run, tmp_path):
    def contract(*body):
        return "\n".join(["contract C {", "uint a;", "uint b;", "function f() public {", *body, "}", "}"])

    positive, negative = contract("a = 1;", "a++;", "", "b = 2;"), contract("b = 2;", "a = 1;", "a++;")
    suite = make_suite(tmp_path / "s", positive=positive, negative=negative)
    run.bench(
        "--suite", suite, "--experiments", "none", *model_flags(serve(lambda _: completion(answer())), "m")
    )
    page = show(run.folder)
    page.locator("#verdict a[href*='row=']").first.click()
    page.locator("#evidence td a").first.click()
    expect(page.locator("pre.source .changed")).to_have_text(["b = 2;", "b = 2;"])


def test_the_trail_of_two_stages_leads_to_each_raw_reply(show, serve, run, suite):
    server = serve(script(verify=verdict("refuted", reasoning=MARKUP)))
    run.bench("--suite", suite, "--experiments", "two-stage", *server.flags)
    page = show(run.folder)
    expect(page.locator("#scores")).to_contain_text("What became of the model's findings")
    page.locator("#scores a[href*='show=fn']").first.click()
    page.locator("#evidence td a").first.click()
    side = page.locator("#evidence .sides section").first
    expect(side.locator("li")).to_contain_text(["refuted"])
    expect(side.locator("li .note")).to_contain_text("<img src=x")
    side.get_by_text("Verification of Reentrancy").click()
    expect(side.locator("details[open] .reply")).to_contain_text('"verdict": "refuted"')


def test_each_experiment_has_its_own_colour_and_a_whole_label(show, serve, run):
    experiments = "1,2,3,facts,two-stage,hybrid,none,contracts,misleading"
    run.bench("--limit", 2, "--experiments", experiments, *serve(script(lambda _: [])).flags)
    figure = show(run.folder).locator("figure").first
    colours = figure.locator(".legend li").evaluate_all(
        "all => all.map(one => getComputedStyle(one, '::before').color)"
    )
    assert len(set(colours)) == 9
    overflows = figure.locator(".label").evaluate_all(
        "all => all.map(one => one.scrollWidth - one.clientWidth)"
    )
    assert set(overflows) == {0}
