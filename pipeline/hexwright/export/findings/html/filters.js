// The filters over the list of findings.
export const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

// Whether the filters let a level and check through.
export function wanted(level, check) {
  const box = document.querySelector(`#filters [value="${level}"][name=level]`);
  return box.checked && ["", check].includes(byId("only-check").value);
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const findings = all(".finding");
  for (const finding of findings) {
    const { level, check, file } = finding.dataset;
    const text = finding.textContent.toLowerCase();
    const inFile = ["", file].includes(byId("only-file").value);
    finding.hidden = !(wanted(level, check) && inFile && words.every((word) => text.includes(word)));
  }
  byId("shown").value = `${findings.filter((finding) => !finding.hidden).length} of ${findings.length} shown`;
  document.dispatchEvent(new Event("filtered"));
}

function showOnly(check) {
  for (const box of all("#filters [name=level]")) box.checked = true;
  byId("only-file").value = byId("search").value = "";
  byId("only-check").value = check;
  filter();
}

if (byId("filters")) {
  byId("filters").hidden = false;
  byId("filters").addEventListener("input", filter);
  for (const link of all("[data-only]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      showOnly(link.dataset.only);
      document.querySelector(".finding:not([hidden])").scrollIntoView();
    });
  }
  filter();
}
