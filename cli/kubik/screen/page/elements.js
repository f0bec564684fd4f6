// The small pieces that both views are made of. Text only ever becomes a text node, never markup.
"use strict";

const HEALTH_SIGNS = { "unhurt": "●●●", "hurt": "●●○", "badly hurt": "●○○", "down": "✕" };

// Makes an element. `kind` is its tag and classes, as in "p.hint". A null child is left out.
function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  for (const child of children) {
    if (child !== null) element.append(child);
  }
  return element;
}

// Makes a titled list, or null if it would be empty.
function makePanel(name, title, items) {
  if (items.length === 0) return null;
  return make(`section.panel.${name}`, make("h2", title), make("ul", ...items));
}

function makeButton(kind, onPress, ...children) {
  const button = make(kind, ...children);
  button.type = "button";
  button.addEventListener("click", onPress);
  return button;
}

function formatGauge(gauge) {
  return `${gauge.current}/${gauge.maximum}`;
}

function makeBar(gauge) {
  const fill = make("span.fill");
  fill.style.width = `${100 * Math.max(gauge.current, 0) / Math.max(gauge.maximum, 1)}%`;
  return make("span.bar", fill);
}

function makeChips(words) {
  if (words.length === 0) return null;
  return make("span.chips", ...words.map((word) => make("span.chip", word)));
}

// Makes the badge of a life that has just changed by so much, or null if it has not.
function makeChange(amount) {
  if (!amount) return null;
  if (amount > 0) return make("span.change.gain", `+${amount}`);
  return make("span.change.loss", `−${-amount}`);
}

// Makes the row of somebody whose numbers are hidden.
function makeFighter(fighter) {
  const signs = make("span.signs", fighter.absent ? "—" : HEALTH_SIGNS[fighter.health]);
  const row = make(
    "li.fighter",
    make("span.name", fighter.name),
    make("span.health", fighter.absent || fighter.word, signs),
    makeChips(fighter.conditions),
  );
  row.dataset.health = fighter.health;
  row.classList.toggle("acting", fighter.has_turn);
  row.classList.toggle("out", fighter.health === "down" || fighter.absent !== null);
  return row;
}

function makeBlow(blow) {
  const who = make("span.who", `${blow.striker} → `, make("span.target", blow.target));
  return make(`li.blow.${blow.outcome}`, who, make("span.outcome", blow.text));
}

function makeGrid(grid) {
  function makeRow(tag, cells) {
    const row = make("tr");
    cells.forEach((cell, column) => {
      const kind = grid.is_number[column] ? `${tag}.number` : tag;
      if (typeof cell === "string") row.append(make(kind, cell));
      else row.append(make(kind, make("span.gauge", makeBar(cell), formatGauge(cell))));
    });
    return row;
  }

  const table = make("table");
  if (grid.headers.some((header) => header !== "")) table.append(makeRow("th", grid.headers));
  for (const cells of grid.rows) table.append(makeRow("td", cells));
  return make("div.grid", table);
}
