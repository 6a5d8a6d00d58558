const filters = document.querySelectorAll("#filter button");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function show(lang) {
  for (const button of filters) button.setAttribute("aria-pressed", button.value === lang);
  for (const entry of all("#timeline .entry")) {
    entry.hidden = lang !== "" && !entry.dataset.languages.split(" ").includes(lang);
  }
  for (const group of all("#timeline .dated, #timeline section")) {
    group.hidden = all(".entry", group).every((entry) => entry.hidden);
  }
  for (const mark of all("[data-date]")) {
    mark.classList.toggle("faded", document.getElementById(mark.dataset.date).hidden);
  }
}

for (const button of filters) button.addEventListener("click", () => show(button.value));
for (const mark of all("[data-date]")) {
  mark.addEventListener("click", () => {
    if (mark.classList.contains("faded")) show("");
    location.hash = mark.dataset.date;
  });
}
for (const filter of all("#filter")) filter.hidden = false;
