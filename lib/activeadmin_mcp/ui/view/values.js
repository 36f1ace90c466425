// Elements and values. Text enters the page only through `fill`, as text nodes, so it is never read as markup.
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const TIME = /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d)(:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null) element.setAttribute(name, value);
  }
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const quiet = (text) => text && html("span", { class: "quiet" }, text);
const badge = (text, tone = "") => html("span", { class: `badge ${tone}` }, text);
const notice = (lines, tone = "") =>
  lines.length > 0 && html("ul", { class: `notice ${tone}` }, lines.map((line) => html("li", {}, line)));
const legend = (keys) => html("p", { class: "legend" }, keys.map(([text, look]) => html("span", {}, html("i", look), text)));

function link(url, content) {
  if (!/^https?:\/\//.test(url)) return html("span", {}, content);

  return html("a", { href: url, click: (event) => follow(event, url) }, content);
}

// A sandboxed page cannot open a link itself. If the host will not, the address is there to be copied.
async function follow(event, url) {
  event.preventDefault();
  event.stopPropagation();
  const opened = await host.open(url);
  document.querySelector("#address")?.remove();
  if (!opened) document.querySelector("main").append(html("p", { id: "address", class: "notice" }, url));
}

const isEmpty = (value) => value == null || value === "" || value.length === 0;
// Decimals and long integers come as text.
const isNumber = (value) => typeof value === "number" || (typeof value === "string" && NUMBER.test(value));

// "VolunteerWarning" and "created_at", as a heading would have them.
function humanize(name) {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/(::|[_.])+/g, " ").trim().toLowerCase();
  return words.replace(/^./, (first) => first.toUpperCase()).replace(/\bid(?=s?$)/i, "ID");
}

function exactText(value) {
  if (isEmpty(value)) return "—";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map(exactText).join(", ");
  if (typeof value !== "object") return String(value);

  return Object.entries(value).map(([key, member]) => `${key}: ${exactText(member)}`).join("; ") || "—";
}

// A time stays in the admin's zone, as its pages have it.
const shortText = (value) => exactText(value).replace(TIME, "$1 $2");

function figureText(value, options = {}) {
  if (!isNumber(value)) return shortText(value);

  const small = Math.abs(value) < 1 && { maximumSignificantDigits: 3, roundingPriority: "morePrecision" };
  return formatter(Intl.NumberFormat, { maximumFractionDigits: 2, ...small, ...options }).format(value);
}

// A host may give a locale that Intl does not take, such as "en_US".
function formatter(Format, options) {
  try {
    return new Format(host.context.locale, options);
  } catch {
    return new Format(undefined, options);
  }
}
