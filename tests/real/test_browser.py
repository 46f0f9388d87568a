"""The HTML report in headless Chromium. Its auditors are scripted."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.program import Run, solassay
from support.reviewing import script, verdict
from support.server import REENTRANCY, answer, completion
from support.simulation import model_flags, personas, simulated
from support.suites import FIXED, VULNERABLE, make_suite
from support.tables import write_counts

MARKUP = "</script></pre><img src=x onerror=alert(1)><a href=//127.0.0.1:9>\u202e"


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

    def open_report(*sources):
        solassay("report", *sources, "--out", tmp_path / "report.html")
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
    expect(page.locator("#evidence li").first).to_contain_text("for 1A")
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


def test_the_trail_of_two_stages_leads_to_each_raw_reply(show, serve, run, suite, shoot):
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
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        shoot(page, f"trail-{width}")
        assert page.locator("#evidence").evaluate("one => one.scrollWidth <= one.clientWidth")


def test_each_experiment_has_its_own_colour_and_a_whole_label(show, serve, run):
    experiments = "1,2,3,facts,two-stage,hybrid,none,contracts,misleading"
    run.bench("--limit", 2, "--experiments", experiments, *serve(script(lambda _: [])).flags)
    figure = show(run.folder).locator("figure", has_text="Figure 1")
    colours = figure.locator(".dot").evaluate_all(
        "all => all.map(one => getComputedStyle(one).backgroundColor)"
    )
    expect(figure.locator(".label").nth(2)).to_have_text("CoT")
    assert len(set(colours)) == 10  # The last is that of `native`, which `hybrid` brings.
    overflows = figure.locator(".label").evaluate_all(
        "all => all.map(one => one.scrollWidth - one.clientWidth)"
    )
    assert set(overflows) == {0}


MANY = (
    "gpt-mini gpt-nano qwen3-coder-480b-a35b-instruct deepseek-chat claude-haiku claude-sonnet gemini-flash "
    "gemini-pro llama-maverick noisy-mistral kimi glm-air grok-fast "
    "gemma-it phi-reasoning flaky-codestral devstral"
)
OVERLAPS = """figure => {
    const boxes = [...figure.querySelectorAll(".name, .ticks i, .level b, .axis-title, .label, .plot .dot")]
        .map((one) => [one, one.getBoundingClientRect()]);
    return boxes.flatMap(([one, a], i) => [
        ...(a.left < 0 || a.right > innerWidth ? [[one.textContent, "off the page"]] : []),
        ...boxes.slice(0, i)
            .filter(([other]) => !one.matches(".dot") || !other.matches(".dot"))
            .filter(([, b]) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5)
            .map(([other]) => [one.textContent, other.textContent]),
    ]);
}"""
IS_UNCOVERED = """one => {
    const box = one.getClientRects()[0];
    return one.contains(document.elementFromPoint(box.left + Math.min(box.width / 2, 20), box.top + 4));
}"""
WIDTHS = (1366, 390)


def test_no_label_covers_another_with_eighteen_models(show, serve, run, tmp_path, shoot):
    names = [f"vendor/{name}-{50 + i}" for i, name in enumerate(MANY.split())] + ["vendor/oss-100"]
    prices = [f"--price=compatible/{name}={0.05 * 1.4 ** (i * 7 % 18):.3f}/1" for i, name in enumerate(names)]
    flags = ("--experiments", "1,2", "--repeats", 2, *model_flags(serve(personas), *names), *prices)
    run.bench("--suite", make_suite(tmp_path / "suite", 40), *flags)
    assert run.results()["verdict"]["recommended"] == "compatible/vendor/oss-100"
    for source in (run.folder, write_counts(tmp_path / "counts.csv")):
        page = show(source)
        for width in WIDTHS:
            page.set_viewport_size({"width": width, "height": 800})
            shoot(page, f"first-{source.stem}-{width}")
            shoot(page.locator("#verdict .scatters"), f"scatters-{source.stem}-{width}")
            assert page.locator("#verdict .scatters figure").first.locator(".name").count() == 18
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert [
                found for figure in page.locator("figure").all() for found in figure.evaluate(OVERLAPS)
            ] == []


@pytest.mark.parametrize("width", WIDTHS)
def test_the_place_survives_the_dialog(page, width, shoot):
    page.set_viewport_size({"width": width, "height": 700})
    link = page.locator("#scores a[href*='show=fp']").first
    link.scroll_into_view_if_needed()
    link.focus()
    before = page.evaluate("scrollY")
    assert before > 500
    page.keyboard.press("Enter")
    page.locator("#evidence td a").nth(1).click()
    expect(page.locator("#evidence .sides h3")).to_have_count(2)
    shoot(page, f"pair-{width}")
    tops = page.locator("#evidence .sides h3").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().top)"
    )
    assert tops[1] <= tops[0]
    for x in (2, width // 2):
        page.mouse.move(x, 600)
        page.mouse.wheel(0, 5000)
        page.keyboard.press("End")
    page.wait_for_timeout(300)
    page.keyboard.press("Escape")
    expect(page.locator("#evidence")).to_be_hidden()
    assert page.evaluate("scrollY") == before
    expect(link).to_be_focused()


def test_next_pair_walks_the_pairs_of_the_count(page):
    page.locator("#scores a[href*='show=fp']").first.click()
    expect(page.locator("#evidence td a").first).to_be_visible()
    pairs = page.locator("#evidence td a").all_text_contents()
    page.locator("#evidence td a").first.click()
    page.get_by_role("link", name="Next pair").click()
    for pair in pairs[1:-1]:
        expect(page.locator("#evidence h2")).to_contain_text(f"{pair}:")
        page.keyboard.press("Enter")
    expect(page.locator("#evidence h2")).to_contain_text(f"{pairs[-1]}:")
    expect(page.get_by_role("link", name="Next pair")).to_have_count(0)
    page.get_by_role("link", name="Pairs", exact=True).click()
    expect(page.locator("#evidence td a").last).to_be_focused()


@pytest.mark.parametrize("width", WIDTHS)
def test_the_focus_is_never_under_a_sticky_header_or_column(page, width):
    def walk_back(links):
        links.last.focus()
        for _ in range(links.count() - 1):
            page.keyboard.press("Shift+Tab")
            assert page.locator(":focus").evaluate(IS_UNCOVERED), page.locator(":focus").inner_text()

    page.set_viewport_size({"width": width, "height": 600})
    page.add_style_tag(content="main .scroll { max-height: 14rem; }")
    walk_back(page.locator("#scores table").first.locator("td a"))
    page.locator("#verdict a[href*='row=']").first.click()
    expect(page.locator("#evidence td a")).to_have_count(40)
    walk_back(page.locator("#evidence td a"))


def test_on_a_phone_the_auditors_name_stays_in_view(page, shoot):
    page.set_viewport_size({"width": 390, "height": 800})
    box = page.locator("#verdict .scroll").first
    box.evaluate("one => { one.scrollIntoView(); one.scrollLeft = 10000; }")
    shoot(page, "scrolled-390")
    assert box.evaluate("one => one.scrollLeft") > 200
    assert box.locator("td a").first.evaluate(IS_UNCOVERED)


def test_a_reload_keeps_the_sort(page):
    table = page.locator("#scores table").first
    before = table.locator("tbody tr").all_text_contents()
    for _ in range(2):
        table.get_by_role("button", name="TP", exact=True).click()
    after = table.locator("tbody tr").all_text_contents()
    page.reload()
    expect(table.locator("th[aria-sort=ascending]")).to_have_text("TP")
    assert table.locator("tbody tr").all_text_contents() == after != before


def test_questions_and_experiments_are_named_in_words(page):
    expect(page.locator("header nav")).to_contain_text("Chain-of-thought")
    expect(page.locator("#verdict tbody")).to_contain_text("Zero-Shot, names kept")
    expect(page.locator("#rq1 tbody").first).to_contain_text("hiding the author's names")


def test_each_of_two_runs_leads_to_its_own_replies(show, serve, suite, tmp_path):
    runs = [Run(tmp_path / name) for name in ("may", "june")]
    for run in runs:
        reply = answer(REENTRANCY | {"manifestation": f"Seen in {run.folder.name}."})
        run.bench("--suite", suite, *serve(lambda _, reply=reply: completion(reply)).flags)
    page = show(*(run.folder for run in runs))
    for run in runs:
        page.locator("#verdict td a", has_text=run.folder.name).click()
        page.locator("#evidence td a").first.click()
        expect(page.locator("pre.reply").first).to_contain_text(f"Seen in {run.folder.name}.")
        page.keyboard.press("Escape")
