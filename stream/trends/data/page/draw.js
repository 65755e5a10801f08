// Reports and posts as elements. Users' text only ever becomes a text node.
const SVG = "http://www.w3.org/2000/svg";

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(child => child != null));
  return made;
}

export function isolated(text) {
  const made = element("bdi", "", text);
  if (/\p{Script=Arabic}/u.test(text)) made.lang = "ar";
  return made;
}

// Bars of equal spans of time, the newest last; long series are summed so that bars stay legible.
export function sparkline(series, bars) {
  const span = Math.ceil(series.length / bars);
  const sums = [];
  series.forEach((count, place) => {
    const bar = Math.floor(place / span);
    sums[bar] = (sums[bar] ?? 0) + count;
  });
  const highest = Math.max(1, ...sums);
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${sums.length} 30`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("sparkline");
  const path = document.createElementNS(SVG, "path");
  const heights = sums.map(sum => (sum ? 2 + (28 * sum) / highest : 0.5));
  path.setAttribute("d", heights.map((height, x) => `M${x} 30v${-height}h.75V30z`).join(""));
  svg.append(path);
  return svg;
}

export function trendCells(trend, voice, rising) {
  const [shown, beneath] = voice.names(trend);
  const about = element("small", "", element("span", "kind", voice.say(trend.type)));
  if (beneath) about.append(isolated(beneath));
  const figures = element("span", "figures", element("b", "count", voice.number(trend.count)));
  if (rising) {
    const times = voice.number(trend.count / trend.expected);
    figures.append(element("small", "lift", voice.say(trend.expected ? "times" : "new", { n: times })));
  }
  const name = element("span", "name", element("strong", "", isolated(shown)), about);
  name.title = shown;
  return [name, sparkline(trend.series, 24), figures];
}

export function postItem(post, chosen, voice) {
  // Offsets count code points, where JavaScript's own count halves of them.
  const characters = Array.from(post.text);
  const text = element("p", "text");
  text.lang = "ar";
  text.dir = "rtl";
  let done = 0;
  for (const entity of post.entities) {
    const mark = element("mark", entity.type, characters.slice(entity.start, entity.end).join(""));
    mark.classList.toggle("chosen", entity.name === chosen);
    mark.title = `${voice.names(entity)[0]} · ${voice.say(entity.type)}`;
    text.append(characters.slice(done, entity.start).join(""), mark);
    done = entity.end;
  }
  text.append(characters.slice(done).join(""));
  const facts = [post.time && voice.time(post.time), post.source, voice.say(post.dialect)];
  return element("li", "", text, element("p", "facts", ...facts.filter(Boolean).map(isolated)));
}
