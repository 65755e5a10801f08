// Keeps the page in step with the API. The choices live in the address, so a view can be shared.
import { element, isolated, postItem, sparkline, trendCells } from "./draw.js";
import { Voice, WORDS } from "./words.js";

const REFRESH_MS = 2000;
const ROWS = 12;
const DIALECTS = ["MSA", "EGY", "GLF", "LEV", "MGR"];
const NO_SOURCE = "(none)";
const SHORTER = { "24h": "1h", "1h": "5m" };
const lacksPast = report => report.top[0]?.expected === null;
const $ = selector => document.querySelector(selector);
const $$ = selector => document.querySelectorAll(selector);

const asked = Object.fromEntries(new URLSearchParams(location.search));
const among = (options, value, otherwise) => (options.includes(value) ? value : otherwise);
const preferred = navigator.languages.map(tag => tag.slice(0, 2)).find(code => code in WORDS);
const choices = {
  language: among(Object.keys(WORDS), asked.language, preferred ?? "en"),
  window: among(["5m", "1h", "24h"], asked.window, "1h"),
  type: among(["PER", "LOC", "ORG"], asked.type, ""),
  dialect: among(DIALECTS, asked.dialect, ""),
  source: (asked.source ?? "").slice(0, 120),
  search: (asked.search ?? "").slice(0, 120),
};
let voice, chosen, timer;
let latestRequest = 0;

function choose(key, value) {
  choices[key] = value;
  if (!document.body.classList.contains("reading")) chosen = undefined;
  const set = Object.entries(choices).filter(([, choice]) => choice);
  history.replaceState(null, "", `?${new URLSearchParams(set)}`);
  showChoices();
  refresh();
}

function showChoices() {
  voice = new Voice(choices.language);
  document.documentElement.lang = choices.language;
  document.documentElement.dir = choices.language === "ar" ? "rtl" : "ltr";
  document.title = `${voice.say("title")}: ${voice.say("tagline")}`;
  for (const each of $$("[data-say]")) each.textContent = voice.say(each.dataset.say);
  for (const each of $$("[data-label]")) each.ariaLabel = voice.say(each.dataset.label);
  for (const button of $$(".choice button")) {
    button.ariaPressed = button.value === choices[button.parentElement.id];
  }
  $("#search").placeholder = voice.say("search");
  offer("dialect", "allDialects", DIALECTS.map(code => [code, voice.say(code)]));
}

// Redrawing what has not changed would close an open menu and drop a reader's selection.
function changed(target, content) {
  const drawn = JSON.stringify([choices.language, content]);
  const differs = target.drawn !== drawn;
  target.drawn = drawn;
  return differs;
}

function offer(key, all, options) {
  const select = $(`#${key}`);
  if (!changed(select, options)) return;
  const offered = [["", voice.say(all)], ...options];
  select.replaceChildren(...offered.map(([value, text]) => new Option(text, value)));
  select.value = choices[key];
}

async function ask(path, question) {
  const query = new URLSearchParams(Object.entries(question).filter(([, value]) => value));
  if (choices.dialect) query.set("dialect", choices.dialect);
  if (choices.source) query.set("source", choices.source === NO_SOURCE ? "" : choices.source);
  const response = await fetch(`api/${path}?${query}`, { signal: AbortSignal.timeout(15000) });
  if (!response.ok) throw response;
  return response.json();
}

async function refresh() {
  clearTimeout(timer);
  const request = ++latestRequest;
  try {
    const { window, type, search } = choices;
    const report = await ask("trends", { window, type, search, limit: ROWS });
    // A young stream has no past for a long window, but may have one for a shorter.
    let bursts = report;
    while (lacksPast(bursts) && SHORTER[bursts.window]) {
      bursts = await ask("trends", { window: SHORTER[bursts.window], type, search, limit: ROWS });
    }
    if (request !== latestRequest) return;
    chosen ??= bursts.rising[0] ?? report.top[0];
    showReport(report, bursts);
    const sample = chosen ? await ask("posts", { name: chosen.name, type: chosen.type }) : {};
    if (request !== latestRequest) return;
    showPosts(sample.posts ?? []);
  } catch (failure) {
    if (request !== latestRequest) return;
    showStatus(failure.status === 503 ? "standby" : "offline");
  }
  timer = setTimeout(refresh, document.hidden ? 5 * REFRESH_MS : REFRESH_MS);
}

function showStatus(key, values) {
  document.body.dataset.status = key;
  if (changed($("#status"), [key, values])) $("#status").textContent = voice.say(key, values);
}

function showReport(report, bursts) {
  const sources = Object.keys(report.sources).map(source => source || NO_SOURCE);
  if (report.live) showStatus("live");
  else if (sources.length) showStatus("replay", { time: voice.time(report.end) });
  else showStatus("waiting");
  const totals = { posts: voice.number(report.posts), names: voice.number(report.names) };
  $("#totals").textContent = voice.say("totals", totals);
  const edge = time => element("small", "", isolated(voice.time(time)));
  $("#volume").replaceChildren(edge(report.start), sparkline(report.series, 96), edge(report.end));
  const offered = [...new Set([...sources, choices.source])].filter(Boolean).sort();
  const named = source => (source === NO_SOURCE ? voice.say("noSource") : source);
  offer("source", "allSources", offered.map(source => [source, named(source)]));
  showTrends("top", report.top, "noTop");
  showTrends("rising", bursts.rising, lacksPast(bursts) ? "noPast" : "noRising");
  const during = voice.say(`during${bursts.window}`);
  $("#rising .note").textContent = voice.say("risingNote", { during });
}

// Rows are filled again, not made again, so that the keyboard's focus stays where it is.
function showTrends(key, trends, whenEmpty) {
  const list = $(`#${key} ol`);
  while (list.children.length > trends.length) list.lastChild.remove();
  trends.forEach((trend, place) => {
    const item = list.children[place] ?? list.appendChild(element("li", "", element("button")));
    const button = item.firstChild;
    button.className = trend.type;
    button.ariaPressed = trend.name === chosen.name && trend.type === chosen.type;
    button.onclick = () => read(trend);
    if (changed(button, trend)) button.replaceChildren(...trendCells(trend, voice, key === "rising"));
  });
  $(`#${key} .empty`).textContent = trends.length ? "" : voice.say(whenEmpty);
}

function showPosts(posts) {
  if (!changed($("#posts"), [chosen?.name, posts])) return;
  $("#posts h2").replaceChildren(isolated(chosen ? voice.names(chosen)[0] : voice.say("posts")));
  $("#posts ul").replaceChildren(...posts.map(post => postItem(post, chosen.name, voice)));
  $("#posts .empty").textContent = posts.length ? "" : voice.say(chosen ? "noPosts" : "choose");
}

function read(trend) {
  chosen = trend;
  document.body.classList.add("reading");
  $("#posts").scrollTop = 0;
  refresh();
}

const stopReading = () => document.body.classList.remove("reading");

for (const button of $$(".choice button")) {
  button.onclick = () => choose(button.parentElement.id, button.value);
}
for (const field of $$("select, input")) field.oninput = () => choose(field.id, field.value);
$("#search").value = choices.search;
$("#close").onclick = stopReading;
addEventListener("click", event => event.target === document.body && stopReading());
addEventListener("keydown", event => event.key === "Escape" && stopReading());
showChoices();
refresh();
