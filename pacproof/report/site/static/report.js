// Search, choosing on the map, and the plots' controls. The pages read well without any of it.
// RESULTS and SECTIONS come from results.js. Users' text only ever goes in as text nodes.
"use strict";

const MOST_FOUND = 20;

function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

function linkTo(address) {
  const { tone, mark, name, words } = RESULTS[address];
  const sign = make("span", { className: "mark" }, mark);
  return make("a", { href: address, className: `ref ${tone}`, title: words }, sign, ` ${name}`);
}

function foundations(address) {
  const found = new Set(RESULTS[address].needs);
  for (const need of found) RESULTS[need].needs.forEach((further) => found.add(further));
  return found;
}

function listOf(addresses) {
  return make("ul", { className: "inline" }, ...[...addresses].map((one) => make("li", {}, linkTo(one))));
}

// "3.2" is one word, so that "Theorem 2" does not find it. Endings go, so that "shattered" finds "shatters".
function stems(text) {
  const words = text.toLowerCase().match(/\d+(?:\.\d+)*|\p{L}+/gu) ?? [];
  return words.map((word) => (word.length > 4 ? word.replace(/(?:ing|ed|es|e|s)$/, "") : word));
}

function searchIndex() {
  const sections = Object.entries(SECTIONS).map(([address, one]) => ({ ...one, address, name: "", kind: "section" }));
  const results = Object.entries(RESULTS).map(([address, one]) => ({ ...one, address }));
  return [...results, ...sections].map((one) => ({
    ...one,
    fields: [one.title, one.name, `${one.words ?? ""} ${one.text}`].map(stems),
  }));
}

// Lower is better. A title that is the query beats one that starts with it, and so on down to scattered words.
function rank(item, query) {
  const isLike = (word, k) =>
    word === query[k] || (k === query.length - 1 && !/\d/.test(query[k]) && word?.startsWith(query[k]));
  const phraseAt = (field) => field.findIndex((_, start) => query.every((_, k) => isLike(field[start + k], k)));
  const hasAll = (field) => query.every((_, k) => field.some((word) => isLike(word, k)));
  const [title, name, text] = item.fields;
  const tiers = [
    [title, name].some((field) => field.length === query.length && phraseAt(field) === 0),
    phraseAt(title) === 0,
    phraseAt(title) > 0 || phraseAt(name) >= 0,
    hasAll([...title, ...name]),
    phraseAt(text) >= 0,
    hasAll(item.fields.flat()),
  ];
  const lesser = { theorem: 0, section: 1, definition: 2, check: 3, fact: 4 }[item.kind] + (item.tone === "slip") * 5;
  return tiers.includes(true) ? 100 * tiers.indexOf(true) + 10 * lesser + Math.min(title.length, 20) / 3 : Infinity;
}

function setUpSearch(search) {
  const [input, list] = search.children;
  let index = null;
  let selected = 0;
  const select = (position) => {
    const options = [...list.querySelectorAll("[role=option]")];
    selected = (position + options.length) % (options.length || 1);
    options.forEach((option, k) => option.setAttribute("aria-selected", k === selected));
    options[selected]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", options[selected]?.id ?? "");
    input.setAttribute("aria-expanded", options.length > 0);
  };
  const row = ({ address, kind, title }, k) => {
    const link = kind === "section" ? make("a", { href: address, className: "ref" }, "¶ section") : linkTo(address);
    return make("li", { id: `found-${k}`, role: "option", onclick: () => link.click() }, make("div", {}, title), link);
  };
  const show = () => {
    const query = stems(input.value);
    const ranked = (query.length ? (index ??= searchIndex()) : []).map((item) => [rank(item, query), item]);
    const matches = ranked.filter(([score]) => score < Infinity).sort(([a], [b]) => a - b);
    const rows = matches.slice(0, MOST_FOUND).map(([, item], k) => row(item, k));
    if (matches.length > MOST_FOUND) rows.push(make("li", {}, `and ${matches.length - MOST_FOUND} more`));
    if (query.length && !matches.length) rows.push(make("li", {}, "Nothing matches."));
    list.replaceChildren(...rows);
    select(0);
  };
  input.addEventListener("input", show);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      select(selected + step);
    } else if (event.key === "Enter") {
      list.querySelector("[aria-selected=true] a")?.click();
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      input.value = "";
      show();
    } else if (event.key === "/" && event.target !== input) {
      event.preventDefault();
      input.focus();
    }
  });
  search.hidden = false;
}

function setUpMaps(panel) {
  let chosen = null;
  const choose = (address) => {
    chosen = address;
    const below = address ? foundations(address) : new Set();
    const lit = (other) => !address || other === address || below.has(other);
    for (const node of document.querySelectorAll(".node")) {
      node.classList.toggle("dim", !lit(node.getAttribute("href")));
      node.classList.toggle("chosen", node.getAttribute("href") === address);
    }
    for (const edge of document.querySelectorAll(".edge")) {
      edge.classList.toggle("dim", !lit(edge.dataset.from) || !lit(edge.dataset.to));
    }
    panel.hidden = !address;
    if (!address) return;
    const { name, title, words } = RESULTS[address];
    const count = below.size ? `rests on ${below.size}:` : "uses no other result.";
    panel.replaceChildren(
      make("button", { type: "button", onclick: () => choose(null) }, "Close"),
      make("p", {}, make("a", { href: address }, make("b", {}, title || name)), ` (${words}) ${count}`),
      listOf(below),
    );
  };
  document.addEventListener("click", (event) => {
    const address = event.target.closest(".node")?.getAttribute("href");
    if (address && address !== chosen && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      choose(address);
    }
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
}

function setUpPlot(figure) {
  const sliders = [...figure.querySelectorAll("input")];
  const frames = [...figure.querySelectorAll("template")];
  // The givens may leave a setting without a drawing: then the nearest one is shown, with its own values.
  const distance = (frame) =>
    JSON.parse(frame.dataset.stops).reduce((sum, stop, k) => sum + Math.abs(stop - sliders[k].value), 0);
  const show = () => {
    const frame = frames.reduce((best, other) => (distance(other) < distance(best) ? other : best));
    figure.querySelector(".drawing").replaceChildren(frame.content.cloneNode(true));
    JSON.parse(frame.dataset.values).forEach((value, k) => {
      sliders[k].previousElementSibling.value = value;
      sliders[k].setAttribute("aria-valuetext", value);
    });
  };
  for (const slider of sliders) {
    slider.disabled = slider.max === "0";
    slider.addEventListener("input", show);
  }
  // A browser may put the handles back where they were, and does so after the script has run.
  if (frames.length) addEventListener("pageshow", () => setTimeout(show));
}

// A formula that cannot wrap, such as one wide fraction, is set smaller. Past that it scrolls, and shows it.
function fitFormulas() {
  const isShown = (holder) => !holder.closest("details:not([open])");
  const holders = [...document.querySelectorAll(".display, .formulas")].filter(isShown);
  holders.forEach((holder) => holder.style.removeProperty("--fit"));
  const shares = holders.map((holder) => (holder.clientWidth - 4) / holder.scrollWidth);
  const tooWide = holders.map((holder) => holder.scrollWidth > holder.clientWidth + 1);
  holders.forEach((holder, k) => tooWide[k] && holder.style.setProperty("--fit", Math.max(0.97 * shares[k], 0.6)));
}

// The map's boxes are sized for Arial, and the font that stands in for it may be wider.
function fitLabels(labels) {
  const room = (label) => label.parentNode.querySelector("rect").getAttribute("width") - label.getAttribute("x") - 6;
  for (const label of labels.filter((one) => one.getComputedTextLength() > room(one))) {
    label.setAttribute("textLength", room(label));
    label.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
}

addEventListener("load", fitFormulas);
addEventListener("resize", fitFormulas);
document.addEventListener("toggle", fitFormulas, true);
fitLabels([...document.querySelectorAll(".node :is(.name, .about)")]);
document.querySelectorAll("search").forEach(setUpSearch);
document.querySelectorAll(".choice").forEach(setUpMaps);
document.querySelectorAll(".slack").forEach(setUpPlot);
for (const holder of document.querySelectorAll("[data-rests-on]")) {
  holder.append(listOf(foundations(holder.dataset.restsOn)));
}
