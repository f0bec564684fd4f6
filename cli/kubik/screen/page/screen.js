// Asks the server for state.json, remembers whose phone this is, and redraws the page.
"use strict";

const MS_BETWEEN_REQUESTS = 500;
// The server holds a request for up to five seconds, until it has news.
const MS_TO_ANSWER = 8000;
const MS_TO_SHOW_CHANGE = 6000;
// On a wide screen the type shrinks by steps until the table's view needs no scrolling.
const SCALES = [1.3, 1.2, 1.1, 1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52];
const WIDE_SCREEN = window.matchMedia("(min-width: 900px) and (orientation: landscape)");
const MEMORY_KEY = `kubik ${location.pathname}`;

let state = null;
let version = "";
let isInTouch = false;
let isReadInBattle = false;
let choice = recallChoice();
// By a hero's id, how much their life has just changed, and the timer that forgets it.
const changes = new Map();
const changeTimers = new Map();

function recallChoice() {
  try {
    return JSON.parse(localStorage.getItem(MEMORY_KEY)) || { hero: null, isOnSheet: false };
  } catch (error) {
    return { hero: null, isOnSheet: false };
  }
}

function choose(hero, isOnSheet) {
  choice = { hero, isOnSheet };
  draw();
  window.scrollTo(0, 0);
  try {
    localStorage.setItem(MEMORY_KEY, JSON.stringify(choice));
  } catch (error) {
    // A browser that stores nothing keeps the choice until the page is closed.
  }
}

function noteChanges(oldHeroes, newHeroes) {
  for (const hero of newHeroes) {
    const old = oldHeroes.find((each) => each.id === hero.id);
    if (!old || old.life.current === hero.life.current) continue;
    changes.set(hero.id, hero.life.current - old.life.current);
    clearTimeout(changeTimers.get(hero.id));
    changeTimers.set(hero.id, setTimeout(forgetChange, MS_TO_SHOW_CHANGE, hero.id));
  }
}

function noteReading(old, fresh) {
  if (!fresh.battle) isReadInBattle = false;
  else if (old.read_aloud.join() !== fresh.read_aloud.join()) isReadInBattle = true;
}

function forgetChange(id) {
  changes.delete(id);
  draw();
}

function draw() {
  if (!state) return;
  const hero = state.heroes.find((each) => each.id === choice.hero) || null;
  const viewer = {
    hero,
    isOnSheet: hero !== null && choice.isOnSheet,
    changes,
    isReadInBattle,
    showHero: (id) => choose(id, true),
    showTable: () => choose(choice.hero, false),
  };
  const view = viewer.isOnSheet ? makeHeroView(state, viewer) : makeTableView(state, viewer);
  const focusedId = document.activeElement ? document.activeElement.id : "";
  const scrolled = window.scrollY;
  const page = document.getElementById("page");
  page.textContent = "";
  page.append(makeHeader(state, viewer), view);
  document.documentElement.lang = state.language;
  document.title = hero ? `${hero.name} · ${state.words.title}` : state.words.title;
  fitToScreen(viewer);
  window.scrollTo(0, scrolled);
  const focused = document.getElementById(focusedId);
  if (focused) focused.focus({ preventScroll: true });
}

function fitToScreen(viewer) {
  const root = document.documentElement;
  root.style.setProperty("--scale", viewer.isOnSheet ? 0.7 : 1);
  if (!WIDE_SCREEN.matches || viewer.isOnSheet) return;
  for (const scale of SCALES) {
    root.style.setProperty("--scale", scale);
    if (root.scrollHeight <= window.innerHeight) return;
  }
}

// Shows the page's word of this name as a warning, or with none takes the warning away.
function showTrouble(name) {
  const trouble = document.getElementById("trouble");
  isInTouch = name === null;
  const isTrouble = name !== null && state !== null;
  trouble.hidden = !isTrouble;
  document.body.classList.toggle("stale", isTrouble);
  if (isTrouble && trouble.textContent !== state.words[name]) trouble.textContent = state.words[name];
}

async function fetchState(signal) {
  const headers = version ? { "If-None-Match": version } : {};
  const response = await fetch(isInTouch ? "state.json?wait" : "state.json", { headers, signal, cache: "no-store" });
  if (response.status === 200) {
    const fresh = await response.json();
    version = response.headers.get("ETag");
    if (state) {
      noteChanges(state.heroes, fresh.heroes);
      noteReading(state, fresh);
    }
    state = fresh;
    draw();
  }
  if (response.status === 200 || response.status === 304) showTrouble(null);
  else showTrouble(response.status === 404 ? "moved" : "lost");
}

async function follow() {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), MS_TO_ANSWER);
  try {
    await fetchState(patience.signal);
  } catch (error) {
    showTrouble("lost");
  }
  clearTimeout(timer);
  setTimeout(follow, MS_BETWEEN_REQUESTS);
}

window.addEventListener("resize", draw);
follow();
