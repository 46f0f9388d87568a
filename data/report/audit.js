// The filters of an audit's page, and links to one finding. Without it the page shows every finding.
const form = document.querySelector("form");
const findings = [...document.querySelectorAll("article")];
// A long list shows its start, so that the page stays short.
const page = 100;
const more = document.createElement("button");
let most = page;

function filter() {
  if (!form) return;
  const wanted = [...form.querySelectorAll("select")].filter((select) => select.value);
  let count = 0;
  for (const finding of findings) {
    const fits = wanted.every((select) => finding.dataset[select.name] === select.value);
    if (fits) count += 1;
    finding.hidden = !fits || (count > most && `#${finding.id}` !== location.hash);
  }
  form.querySelector("output")?.replaceChildren(`${count} of ${findings.length}`);
  more.hidden = count <= most;
  more.textContent = `Show the other ${count - most}`;
}

function showAll() {
  most = Infinity;
  filter();
}

function followLink() {
  const finding = findings.find((one) => `#${one.id}` === location.hash);
  if (!finding) return;
  if (finding.hidden) form?.reset();
  filter();
  finding.querySelector("details")?.setAttribute("open", "");
  finding.scrollIntoView();
}

if (form) {
  form.hidden = false;
  form.addEventListener("change", () => {
    most = page;
    filter();
  });
  more.addEventListener("click", showAll);
  document.querySelector("main")?.append(more);
  addEventListener("hashchange", followLink);
  addEventListener("beforeprint", showAll);
  filter();
  followLink();
}
