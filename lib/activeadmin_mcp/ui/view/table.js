// A read's rows, whether they came as `records`, `groups`, or `columns` and `rows`.
function tabulate(result) {
  if (result.columns) return { names: result.columns, rows: result.rows };

  const records = (result.records ?? result.groups).map((record) => new Map(Object.entries(record).flatMap(cellsOf)));
  const names = [...new Set(records.flatMap((record) => [...record.keys()]))];
  return { names, rows: records.map((record) => names.map((name) => record.get(name))) };
}

function cellsOf([name, value]) {
  const drawn = /^_?display$/.test(name) && value?.constructor === Object;
  return drawn ? Object.entries(value).map(([label, text]) => [`${name}.${label}`, text]) : [[name, value]];
}

const headingOf = (name) => name.match(/^_?display\.(.*)/s)?.[1] ?? humanize(name);

function comparison(values) {
  if (values.every(isNumber)) return (one, other) => one - other || collator.compare(one, other);
  if (values.every((value) => TIME.test(exactText(value)))) return (one, other) => Date.parse(one) - Date.parse(other);

  return (one, other) => collator.compare(exactText(one), exactText(other));
}

const collator = new Intl.Collator(undefined, { numeric: true });

// Each column has a `heading`, and a `text` for its values. A row's link is on its first cell.
function sortableTable(columns, rows, links = []) {
  const given = (index) => rows.map((row) => row[index]).filter((value) => !isEmpty(value));
  const aligns = columns.map((_, index) => (index > 0 && given(index).length > 0 && given(index).every(isNumber) ? "number" : null));
  const lines = rows.map((row, place) => {
    const url = links[place];
    const cells = columns.map(({ text }, index) => {
      const content = isEmpty(row[index]) ? quiet("—") : text(row[index]);
      const cell = html("div", { title: exactText(row[index]) }, url && index === 0 ? link(url, content) : content);
      return html("td", { class: aligns[index] }, cell);
    });
    const click = (event) => getSelection().isCollapsed && follow(event, url);
    return { row, element: html("tr", url ? { class: "linked", click } : {}, cells) };
  });
  const body = html("tbody", {}, lines.map(({ element }) => element));
  const heads = columns.map(({ heading }, index) =>
    html("th", { scope: "col", class: aligns[index], click: () => sort(index) }, html("button", { type: "button" }, heading)));

  // Empty values come last either way, as the server has them.
  function sort(index) {
    const sign = heads[index].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const compare = comparison(given(index));
    const order = (one, other) => (isEmpty(one) || isEmpty(other) ? isEmpty(one) - isEmpty(other) : sign * compare(one, other));
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[index].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.replaceChildren(...[...lines].sort((one, other) => order(one.row[index], other.row[index])).map(({ element }) => element));
  }

  return html("div", { class: "scroll", tabindex: 0 }, html("table", { class: "rows" }, html("thead", {}, html("tr", {}, heads)), body));
}
