// The table's view and a hero's view. Each gets the document as `state`, and from screen.js the
// `viewer`: their own hero, the recent changes of life, and what to do on a tap.
"use strict";

function makeHeader(state, viewer) {
  const tabs = make("nav");
  if (viewer.hero) {
    const table = makeButton("button.tab", viewer.showTable, state.words.table);
    const sheet = makeButton("button.tab", () => viewer.showHero(viewer.hero.id), viewer.hero.name);
    table.id = "table-tab";
    sheet.id = "sheet-tab";
    table.setAttribute("aria-pressed", !viewer.isOnSheet);
    sheet.setAttribute("aria-pressed", viewer.isOnSheet);
    tabs.append(table, sheet);
  }
  const time = state.battle ? `${state.day} · ${state.battle.round}` : state.day;
  const header = make("header", make("span.title", state.words.title), tabs, make("span.time", time));
  header.classList.toggle("with-tabs", viewer.hero !== null);
  return header;
}

function makeTurn(state, viewer) {
  if (!state.battle) return null;
  const turn = state.battle.turn;
  if (!turn) return make("section.turn.over", make("p.verdict", state.battle.verdict));
  const isOwn = viewer.hero !== null && turn.hero === viewer.hero.id;
  const banner = make(
    "section.turn",
    make("p.now", make("span.label", isOwn ? state.words.own_turn : state.words.turn), make("strong", turn.name)),
    make("p.next", make("span.label", state.words.next), make("span", turn.next.join(" › "))),
  );
  banner.classList.toggle("others", viewer.hero !== null && !isOwn);
  return banner;
}

function makeReading(state) {
  if (state.read_aloud.length === 0) return null;
  return make("section.reading", ...state.read_aloud.map((line) => make("p", line)));
}

function listHeroChips(hero, state) {
  if (hero.is_dead) return [state.words.dead];
  const absent = state.battle ? state.battle.absent.filter((each) => each.hero === hero.id) : [];
  return [...absent.map((each) => each.word), ...hero.conditions];
}

function makeHeroCard(hero, state, viewer) {
  const change = viewer.changes.get(hero.id);
  let crystals = null;
  if (hero.crystals) {
    crystals = make("span.crystals", `${state.words.crystals} ${formatGauge(hero.crystals)}`);
  }
  const card = makeButton(
    "button.hero",
    () => viewer.showHero(hero.id),
    make("span.name", hero.name),
    makeChange(change),
    make("span.life", make("b", String(hero.life.current)), `/${hero.life.maximum}`),
    makeBar(hero.life),
    make("span.remarks", makeChips(listHeroChips(hero, state)), crystals),
  );
  const turn = state.battle && state.battle.turn;
  card.id = `hero-${hero.id}`;
  card.classList.toggle("acting", Boolean(turn) && turn.hero === hero.id);
  card.classList.toggle("low", hero.is_life_low);
  card.classList.toggle("out", hero.is_dead);
  card.classList.toggle("changed", Boolean(change));
  return card;
}

function makeParty(state, viewer) {
  const heroes = state.heroes.map((hero) => make("li", makeHeroCard(hero, state, viewer)));
  const others = state.battle ? state.battle.allies : state.followers;
  const party = makePanel("party", state.words.party, [...heroes, ...others.map(makeFighter)]);
  if (party && heroes.length > 0 && !viewer.hero) party.append(make("p.hint", state.words.pick_hero));
  if (party || state.battle || state.read_aloud.length > 0) return party;
  return make("section.welcome", make("h1", state.words.no_party), make("p", state.words.no_party_hint));
}

function makeFight(state) {
  if (!state.battle) return [];
  const newestFirst = state.battle.blows.slice().reverse();
  return [
    makePanel("foes", state.words.foes, state.battle.foes.map(makeFighter)),
    makePanel("blows", state.words.blows, newestFirst.map(makeBlow)),
  ];
}

function makeBelongings(state) {
  const quests = state.quests.map((quest) => {
    return make("li", quest.name, quest.reward ? make("span.reward", ` (${quest.reward})`) : null);
  });
  const stash = state.stash.things.map((thing) => make("li", thing));
  if (state.stash.coins) stash.unshift(make("li.coins", state.stash.coins));
  if (quests.length === 0 && stash.length === 0) return null;
  return make(
    "div.belongings",
    makePanel("quests", state.words.quests, quests),
    makePanel("stash", state.words.stash, stash),
  );
}

// Puts the reading before the other parts, but in a battle only if it was read in that battle.
function placeReading(parts, state, viewer) {
  if (state.battle && !viewer.isReadInBattle) return [...parts, makeReading(state)];
  return [makeReading(state), ...parts];
}

function makeTableView(state, viewer) {
  const company = make("div.company", makeParty(state, viewer), ...makeFight(state));
  return make(
    state.battle ? "main.table.battle" : "main.table.peace",
    makeTurn(state, viewer),
    ...placeReading([company], state, viewer),
    makeBelongings(state),
  );
}

function makeHeroView(state, viewer) {
  const hero = viewer.hero;
  const sheet = hero.sheet;
  const facts = make("dl");
  for (const fact of sheet.facts) facts.append(make("dt", fact.label), make("dd", fact.text));
  const heading = make(
    "div.heading",
    make("h1", hero.name),
    makeChange(viewer.changes.get(hero.id)),
    make("p.subtitle", sheet.subtitle),
    ...sheet.alarms.map((alarm) => make("p.alarm", alarm)),
  );
  const article = make("article.sheet", heading, make("div.parts", ...sheet.grids.map(makeGrid), facts));
  const fight = state.battle ? make("div.company", ...makeFight(state)) : null;
  return make("main.own", makeTurn(state, viewer), ...placeReading([article, fight], state, viewer));
}
