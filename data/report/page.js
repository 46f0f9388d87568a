// Sorts the tables, and leads from any count to its evidence. The address after `#` says what is
// open, so that Back works. All that comes from a run is set as text, never as markup.

/**
 * @typedef {[position: number, counts: boolean, ruling: string]} Mark
 * @typedef {[job: number | null, source: number, flagged: boolean, matches: number, marks: Mark[]] | null} Cell
 * @typedef {{name: string, repeats: number, unique: number[], files: Cell[]}} Row
 * @typedef {{id: string, defect: string, category: string, rule: string, erratum: string,
 *   columns: Record<string, string>}} Pair
 * @typedef {[id: number, name: string, defects: string, reason: string, place: string]} Finding
 * @typedef {[problem: string, seconds: number, reply: string]} Attempt
 * @typedef {[name: string, within: string, line: string, status: string, reason: string,
 *   proof: string, detail: string, onFix: string]} Lead
 * @typedef {{outcome: string, problem: string, repaired: boolean, system: number | null,
 *   user: number | null, findings: Finding[], attempts: Attempt[], leads?: Lead[], results?: string[],
 *   steps?: [title: string, job: number][]}} Job
 * @typedef {{defects: [string, string][], pairs: Pair[], rows: Row[], jobs: Job[],
 *   texts: string[]}} Evidence
 * @typedef {{job: Job, source: number, positive: boolean, marks: Mark[], matches: number,
 *   score: string}} Look
 * @typedef {{data: Evidence, row: Row, place: URLSearchParams}} View
 */

/** @type {Job} */
const NO_JOB = {
  outcome: "pending", problem: "", repaired: false, system: null, user: null, findings: [], attempts: [],
};

/** @type {Record<string, string>} */
const SCORES = {
  tp: "true positive", fp: "false positive", tn: "true negative", fn: "false negative",
  failed: "failed", pending: "still to run", absent: "there is none",
};

/** @type {Record<string, string>} */
const TITLES = {
  all: "all pairs", tp: "true positives", fp: "false positives", tn: "true negatives",
  fn: "false negatives", failed: "failed jobs", pending: "jobs still to run", timeout: "timeouts",
  truncated: "truncated replies", invalid: "invalid replies", refused: "refusals", error: "errors",
  repaired: "repaired replies", detections: "files with findings", matches: "matches with Slither",
  right: "both right", flagged: "both flagged", cleared: "both cleared", reversed: "reversed",
  void: "pairs with a failure", unique: "unique finds",
};

/** @type {Record<string, string>} */
const PAIR_KINDS = { "tp tn": "right", "tp fp": "flagged", "fn tn": "cleared", "fn fp": "reversed" };

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("evidence"));

/**
 * Spells out the characters that would hide or reorder text.
 * @param {string} text
 */
function visible(text) {
  return text.replace(/(?![\n\t\r])[\p{Cc}\p{Cf}]/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`);
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) element.append(typeof child === "string" ? visible(child) : child);
  return element;
}

/**
 * @param {HTMLTableCellElement} header
 * @param {boolean} ascending
 */
function sortBy(header, ascending) {
  const table = /** @type {HTMLTableElement} */ (header.closest("table"));
  for (const other of table.querySelectorAll("th")) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const collator = new Intl.Collator("en", { numeric: true });
  const rows = [...table.tBodies[0].rows].sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[header.cellIndex]);
    // What is unknown comes last either way.
    if (!a.dataset.n !== !b.dataset.n) return a.dataset.n ? -1 : 1;
    const gap = a.dataset.n
      ? Number(a.dataset.n) - Number(b.dataset.n)
      : collator.compare(a.textContent ?? "", b.textContent ?? "");
    return ascending ? gap : -gap;
  });
  for (const row of rows) table.tBodies[0].append(row);
}

/**
 * Keeps a table's order for a reload. A browser may refuse storage, and then only that is lost.
 * @param {HTMLTableElement} table
 * @param {number} index
 */
function makeSortable(table, index) {
  const key = `${location.pathname} ${index}`;
  /** @param {(storage: Storage) => string | null | void} use */
  const stored = (use) => {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  };
  for (const header of table.querySelectorAll("th")) {
    for (const ascending of [true, false]) {
      if (stored((storage) => storage.getItem(key)) === `${ascending} ${header.textContent}`) sortBy(header, ascending);
    }
    header.querySelector("button")?.addEventListener("click", () => {
      const order = header.getAttribute("aria-sort");
      const ascending = order ? order === "descending" : header.classList.contains("text");
      sortBy(header, ascending);
      stored((storage) => storage.setItem(key, `${ascending} ${header.textContent}`));
    });
  }
}

/** @returns {Promise<Evidence>} */
function unpack() {
  const text = atob(document.getElementById("packed")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i += 1) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * The positive's and the negative's result, for each repeat.
 * @param {View} view
 * @param {number} pair
 * @returns {Look[][]}
 */
function looksAt({ data, row, place }, pair) {
  return Array.from({ length: row.repeats }, (_, repeat) => [true, false].map((positive) => {
    const cell = row.files[(pair * 2 + (positive ? 0 : 1)) * row.repeats + repeat];
    if (!cell) return { job: { ...NO_JOB, outcome: "answered" }, source: -1, positive, marks: [], matches: 0, score: "absent" };
    const [id, source, flagged, matches, marks] = cell;
    const job = id === null ? NO_JOB : data.jobs[id];
    let score = (flagged === positive ? "t" : "f") + (flagged ? "p" : "n");
    if (job.outcome !== "answered" && place.get("policy") === "strict") score = "failed";
    if (job.outcome === "pending") score = "pending";
    return { job, source, positive, marks, matches, score };
  }));
}

/**
 * How much one repeat of a pair adds to the count that was clicked.
 * @param {Look[]} both
 * @param {string} show
 */
function weight(both, show) {
  const scores = both.map((look) => look.score);
  const kind = scores.includes("failed") && !scores.includes("pending") ? "void" : PAIR_KINDS[scores.join(" ")];
  if (show === "all" || show === "unique" || show === kind) return 1;
  return both.reduce((sum, { job, score, matches }) => {
    if (show === "matches") return sum + matches;
    if (show === "detections") return sum + job.findings.length;
    const failed = job.outcome !== "answered" && job.outcome !== "pending";
    const tags = [score, job.outcome, failed && "failed", job.repaired && "repaired"];
    return sum + (tags.includes(show) ? 1 : 0);
  }, 0);
}

/**
 * @param {Evidence} data
 * @param {string} id
 */
function defectName(data, id) {
  return `${id} ${data.defects.find(([known]) => known === id)?.[1] ?? ""}`;
}

/**
 * @param {URLSearchParams} place
 * @param {number | null} pair
 */
function addressOf(place, pair) {
  const next = new URLSearchParams(place);
  if (pair === null) next.delete("pair");
  else next.set("pair", String(pair));
  return `#${next}`;
}

/**
 * The pairs behind the count that was clicked.
 * @param {View} view
 */
function listed(view) {
  const { data, row, place } = view;
  const show = place.get("show") ?? "all";
  const group = place.get("in");
  return data.pairs.flatMap((pair, index) => {
    const groups = [pair.category, pair.defect].map((id) => id.replace(/[^A-Za-z0-9]/g, ""));
    if ((group && !groups.includes(group)) || (show === "unique" && !row.unique.includes(index))) return [];
    const looks = looksAt(view, index);
    const count = looks.reduce((sum, both) => sum + weight(both, show), 0);
    return count === 0 ? [] : [{ pair, index, looks, count }];
  });
}

/** @param {View} view */
function pairList(view) {
  const { data, row, place } = view;
  const show = place.get("show") ?? "all";
  const group = place.get("in");
  const body = make("tbody", {});
  listed(view).forEach(({ pair, index, looks, count }) => {
    const [positive, negative] = [0, 1].map((side) => looks.map((both) => SCORES[both[side].score]).join(", "));
    const cells = [make("a", { href: addressOf(place, index), "data-pair": String(index) }, pair.id), defectName(data, pair.defect), positive, negative];
    body.append(make("tr", { "data-count": String(count) }, ...cells.map((cell) => make("td", { class: "text" }, cell))));
  });
  const columns = ["Pair", "Defect", "Vulnerable file", "Fixed file"].map((name) => make("th", { scope: "col", class: "text" }, name));
  return {
    title: `${row.name}: ${TITLES[show] ?? show}${group ? ` in ${group}` : ""}`,
    content: [
      make("p", { class: "note" }, `${body.children.length} of ${data.pairs.length} pairs.`),
      make("div", { class: "scroll" }, make("table", {}, make("thead", {}, make("tr", {}, ...columns)), body)),
    ],
  };
}

/**
 * @param {string} text
 * @param {string} kind
 */
function block(text, kind) {
  return make("pre", { class: kind, tabindex: "0" }, text);
}

/**
 * For each of two files, the lines of a longest sequence that both have in the same order. A fix
 * often only moves a line. Each match extends the longest chain that ends above it in the second file.
 * @param {string[][]} files
 * @returns {Set<number>[]}
 */
function commonLines([first, second]) {
  /** @type {Map<string, number[]>} */
  const places = new Map();
  second.forEach((line, at) => {
    const text = line.trim();
    if (!places.has(text)) places.set(text, []);
    if (text) places.get(text)?.unshift(at);
  });
  /** @typedef {{lines: number[], before: Chain | undefined}} Chain */
  /** @type {Chain[]} */
  const chains = [];
  first.forEach((line, from) => {
    let length = chains.length;
    for (const to of places.get(line.trim()) ?? []) {
      while (length > 0 && chains[length - 1].lines[1] >= to) length -= 1;
      if (chains[length]?.lines[1] !== to) chains[length] = { lines: [from, to], before: chains[length - 1] };
    }
  });
  const common = [new Set(), new Set()];
  for (let chain = chains.at(-1); chain; chain = chain.before) {
    chain.lines.forEach((at, side) => common[side].add(at));
  }
  return common;
}

/**
 * @param {string[]} lines
 * @param {Set<number>} common
 */
function sourceBlock(lines, common) {
  const out = block("", "source");
  lines.forEach((line, at) => {
    out.append(make("span", common.has(at) || !line.trim() ? {} : { class: "changed" }, `${line}\n`));
  });
  return out;
}

/**
 * A job's raw replies and its prompt.
 * @param {Evidence} data
 * @param {Job} job
 */
function exchange(data, job) {
  const prompt = [job.system, job.user].flatMap((id) => (id === null ? [] : [block(data.texts[id], "prompt")]));
  return [
    ...(job.results ?? []).flatMap((text) => [make("h4", {}, "A tool gave"), block(text, "result")]),
    ...job.attempts.flatMap(([problem, seconds, reply], i) => [
      make("h4", {}, `Raw reply${job.attempts.length > 1 ? ` ${i + 1}` : ""}, after ${seconds} s${problem ? `: ${problem}` : ""}`),
      block(reply, "reply"),
    ]),
    make("details", {}, make("summary", {}, "Prompt"), ...prompt),
  ];
}

/**
 * What became of each finding of a job with stages, and each stage's exchange.
 * @param {Evidence} data
 * @param {Job} job
 */
function trail(data, { leads = [], steps = [] }) {
  const items = leads.map(([name, within, line, status, reason, proof, detail, onFix]) => make("li", {},
    `${name}, line ${line}${within ? ` in ${within}` : ""}: `, make("strong", {}, status),
    ...[reason, proof && `Test: ${proof}. ${detail}`, onFix && `On the fix: ${onFix}.`]
      .filter(Boolean).map((note) => make("div", { class: "note" }, note))));
  return [
    ...(items.length > 0 ? [make("h4", {}, "Trail"), make("ul", {}, ...items)] : []),
    ...steps.map(([title, step]) => make("details", {}, make("summary", {}, title), ...exchange(data, data.jobs[step]))),
  ];
}

/**
 * @param {Evidence} data
 * @param {Look} look
 * @param {string} prefix
 */
function lookParts(data, { job, score, marks }, prefix) {
  const state = ["answered", "pending"].includes(job.outcome) ? "" : ` (${job.outcome}: ${job.problem})`;
  const findings = job.findings.map(([id, name, defects, reason, place], position) => {
    const [, counts, ruling] = marks.find(([at]) => at === position) ?? [];
    const label = defects.split(" ").filter(Boolean).map((defect) => defectName(data, defect)).join(", ") || "unassigned";
    return make("li", {}, `${name} \u2192 `, make(counts ? "strong" : "span", {}, label + (counts ? " (counts)" : "")),
      make("div", { class: "note" }, `Finding ${id}${place && ` at ${place}`}: ${reason}`),
      ...(ruling ? [make("div", { class: "note" }, ruling)] : []));
  });
  return [
    make("h4", {}, `${prefix}${SCORES[score]}${state}`),
    job.outcome === "answered" && findings.length === 0 ? make("p", {}, "No findings.") : make("ul", {}, ...findings),
    ...(job.steps ? trail(data, job) : exchange(data, job)),
  ];
}

/**
 * @param {View} view
 * @param {number} index
 */
function pairDetail(view, index) {
  const { data, row } = view;
  const pair = data.pairs[index];
  const looks = looksAt(view, index);
  const sources = looks[0].filter(({ score }) => score !== "absent").map((look) => data.texts[look.source].trimEnd().split("\n"));
  const common = commonLines([sources[0], sources.at(-1) ?? []]);
  const show = view.place.get("show") ?? "all";
  const counted = [0, 1].map((side) => show !== "all" && looks.some((both) => weight([both[side]], show) > 0));
  const sides = ["Vulnerable file", "Fixed file"].slice(0, sources.length).map((title, side) => make("section",
    counted[side] && !counted[1 - side] ? { class: "first" } : {},
    make("h3", {}, title),
    sourceBlock(sources[side], common[side]),
    ...looks.flatMap((both, repeat) => lookParts(data, both[side], row.repeats > 1 ? `Repeat ${repeat + 1}: ` : "Scored: "))));
  const notes = Object.entries({ ...pair.columns, mislabelled: pair.erratum }).filter(([, value]) => value);
  return {
    title: `${pair.id}: ${row.name}`,
    content: [
      make("p", {}, `${pair.defect && `${defectName(data, pair.defect)}. `}${pair.rule}${sources.length > 1 ? " Shaded lines differ between the files." : ""}`),
      ...notes.map(([name, value]) => make("p", { class: "note" }, `${name}: ${value}`)),
      make("div", { class: "sides" }, ...sides),
    ],
  };
}

/**
 * @param {View} view
 * @param {number} pair
 */
function linksAround(view, pair) {
  const indices = listed(view).map(({ index }) => index);
  /** @type {[string, number | undefined][]} */
  const steps = [["Previous pair", indices.filter((index) => index < pair).at(-1)], ["Next pair", indices.find((index) => index > pair)]];
  return [
    ...steps.flatMap(([text, index]) => (index === undefined ? [] : [make("a", { href: addressOf(view.place, index) }, text)])),
    make("a", { href: addressOf(view.place, null) }, "Pairs"),
  ];
}

/** @type {Promise<Evidence> | undefined} */
let evidence;
let lastPair = -1;

async function showPlace() {
  const place = new URLSearchParams(location.hash.slice(1));
  const data = place.has("row") ? await (evidence ??= unpack()) : null;
  const row = data?.rows[Number(place.get("row"))];
  if (!data || !row) {
    dialog.close();
    lastPair = -1;
    return;
  }
  const pair = Number(place.get("pair") ?? -1);
  const view = { data, row, place };
  const { title, content } = data.pairs[pair] ? pairDetail(view, pair) : pairList(view);
  const step = dialog.querySelector("nav a:focus")?.textContent;
  const heading = make("h2", { id: "evidence-title", tabindex: "-1" }, title);
  const links = [...(data.pairs[pair] ? linksAround(view, pair) : []), make("a", { href: "#report" }, "Close")];
  const header = make("header", {}, heading, make("nav", {}, ...links));
  dialog.replaceChildren(header, ...content);
  if (!dialog.open) dialog.showModal();
  dialog.style.setProperty("--header", `${header.offsetHeight}px`);
  dialog.scrollTop = 0;
  // The list opens at the pair that was left, and "Next pair" can be pressed again.
  const left = /** @type {HTMLElement | null} */ (dialog.querySelector(`a[data-pair="${lastPair}"]`));
  (left ?? links.find((link) => link.textContent === step) ?? heading).focus();
  lastPair = pair;
}

// A browser takes what lies under a table's sticky row or column to be in view.
document.addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.matches("td :focus-visible, th :focus-visible")) return;
  const box = /** @type {HTMLElement} */ (target.closest(".scroll"));
  const corner = /** @type {HTMLElement} */ (box.querySelector("th"));
  if (target.closest("td")) box.style.scrollPaddingTop = `${corner.offsetHeight}px`;
  box.style.scrollPaddingLeft = target.closest("tr > :first-child") ? "0" : `${corner.offsetWidth}px`;
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
});
document.querySelectorAll("table").forEach(makeSortable);
// No element has this id, so the page stays where it is.
dialog.addEventListener("cancel", () => { location.hash = "report"; });
addEventListener("hashchange", showPlace);
showPlace();
