// An aggregate as a chart: lines where it is grouped by a period, and else bars.
const METRIC = /^(?:count$|(sum|avg|min|max):(.+))/;
const PERIOD = /^(.+):(day|week|month|year)$/;
const FUNCTIONS = { sum: "Total", avg: "Average", min: "Lowest", max: "Highest" };
const MOST_BARS = 20;
const MOST_LINES = 6;
const DAY = 86_400_000;

function groupColumn(name, index) {
  const [metric, operation, measured] = name.match(METRIC) ?? [];
  if (metric) {
    const heading = operation ? `${FUNCTIONS[operation]} ${humanize(measured).toLowerCase()}` : "Count";
    return { name, index, metric, heading, text: figureText };
  }
  const [, attribute, period] = name.match(PERIOD) ?? [];
  if (!period) return { name, index, heading: humanize(name), text: shortText };

  return { name, index, period, heading: `${humanize(attribute)} (${period})`, text: (date) => periodText(date, period) };
}

function periodText(date, period) {
  if (Number.isNaN(Date.parse(date))) return shortText(date);

  const parts = { year: {}, month: { month: "short" } }[period] ?? { month: "short", day: "numeric" };
  return formatter(Intl.DateTimeFormat, { timeZone: "UTC", year: "numeric", ...parts }).format(new Date(date));
}

// The groups, each with a `label` for a row. A foreign key goes by its record's name, where that came with it.
function axesOf(columns) {
  const groups = columns.filter((column) => !column.metric);
  const nameOf = (key) => groups.find((column) => `${column.name}_id` === key.name);
  return groups.filter((column) => !groups.some((key) => nameOf(key) === column)).map((column) => {
    const named = nameOf(column);
    const label = (row) => {
      const value = row[column.index];
      if (isEmpty(value)) return "None";
      return named ? exactText(row[named.index] ?? `#${value}`) : column.text(value);
    };
    return { ...column, heading: (named ?? column).heading, label };
  });
}

const labelOf = (axes, row) => axes.map((axis) => axis.label(row)).join(" · ");

function chart(columns, rows) {
  const axes = axesOf(columns);
  const metrics = columns.filter(({ metric, index }) =>
    metric && rows.some((row) => isNumber(row[index])) && rows.every((row) => isEmpty(row[index]) || isNumber(row[index])));
  if (axes.length === 0 || metrics.length === 0) return;

  const figure = html("figure", {});
  const draw = (metric) => {
    const choices = metrics.map((one) =>
      html("button", { type: "button", "aria-pressed": one === metric, click: () => draw(one) }, one.heading));
    const caption = `${metric.heading} by ${axes.map((axis) => axis.heading.toLowerCase()).join(" and ")}`;
    fill(figure, { "aria-label": caption }, [
      html("figcaption", { class: "choices" }, metrics.length > 1 ? choices : quiet(caption)),
      lineChart(axes, metric, rows) ?? barChart(axes, metric, rows),
    ]);
  };
  draw(metrics[0]);
  return figure;
}

function barChart(axes, metric, rows) {
  const drawn = rows.slice(0, MOST_BARS);
  const values = drawn.map((row) => Number(row[metric.index] ?? 0));
  const low = Math.min(0, ...values);
  const share = (length) => `${(100 * length) / (Math.max(0, ...values) - low || 1)}%`;
  const bars = drawn.map((row, place) => {
    const value = values[place];
    const style = `margin-left: ${share(Math.min(value, 0) - low)}; width: ${share(Math.abs(value))}`;
    return [
      html("span", { title: labelOf(axes, row) }, labelOf(axes, row)),
      html("div", {}, html("div", { class: "bar", style })),
      html("span", { class: "number" }, figureText(row[metric.index])),
    ];
  });
  return [html("div", { class: "bars" }, bars), rows.length > drawn.length && quiet(`The chart has the first ${MOST_BARS} groups.`)];
}

// Nothing where lines would not serve: without a period, with one date, or with too many to tell apart.
function lineChart(axes, metric, rows) {
  const time = axes.find((axis) => axis.period);
  if (!time) return;

  const others = axes.filter((axis) => axis !== time);
  const points = rows
    .map((row) => ({ row, at: Date.parse(row[time.index]), value: Number(row[metric.index] ?? NaN) }))
    .filter(({ at, value }) => !Number.isNaN(at + value))
    .sort((one, other) => one.at - other.at);
  const byGroup = new Map();
  for (const point of points) {
    const key = JSON.stringify(others.map((axis) => point.row[axis.index]));
    (byGroup.get(key) ?? byGroup.set(key, []).get(key)).push(point);
  }
  if (points[0]?.at === points.at(-1)?.at || byGroup.size > MOST_LINES) return;

  const series = [...byGroup.values()].map((own, place) => ({ own, look: { style: `--tone: var(--series-${place})` } }));
  const describe = ({ row }) => `${labelOf(axes, row)}: ${figureText(row[metric.index])}`;
  const picture = svg("svg", { role: "img", "aria-label": metric.heading });
  const frame = html("div", {}, picture);
  new ResizeObserver(() => fill(picture, {}, plot(series, points, time, describe, frame.clientWidth))).observe(frame);
  return [
    frame,
    others.length > 0 && legend(series.map(({ own, look }) => [labelOf(others, own[0].row), look])),
    points.length < rows.length && quiet("Groups without a date or a value are only in the table."),
  ];
}

function plot(series, points, time, describe, width) {
  const steps = ticks(points.map(({ value }) => value));
  const [left, right, top, bottom] = [44, width - 8, 8, 176];
  const x = (at) => left + ((right - left) * (at - points[0].at)) / (points.at(-1).at - points[0].at);
  const y = (value) => bottom - ((bottom - top) * (value - steps[0])) / (steps.at(-1) - steps[0]);
  const grid = steps.map((step) => [
    svg("line", { x1: left, x2: right, y1: y(step), y2: y(step) }),
    svg("text", { x: left - 8, y: y(step) + 4, "text-anchor": "end" }, figureText(step, { notation: "compact" })),
  ]);

  // A period without records has no group, and a line across it would claim a value there.
  const longest = { day: 1, week: 7, month: 31, year: 366 }[time.period] * DAY;
  const lines = series.map(({ own, look }) => {
    const moves = own.map(({ at, value }, place) => `${at - own[place - 1]?.at <= longest ? "L" : "M"}${x(at)} ${y(value)}`);
    const dots = own.map((point) =>
      svg("circle", { cx: x(point.at), cy: y(point.value), r: own.length > 60 ? 1.5 : 3 }, svg("title", {}, describe(point))));
    return svg("g", look, svg("path", { d: moves.join("") }), dots);
  });
  return [grid, dateLabels(points, time, x, width, bottom + 20), lines];
}

// As many as fit side by side.
function dateLabels(points, time, x, width, y) {
  let free = 0;
  return points.map(({ row, at }) => {
    const text = time.label(row);
    const half = text.length * 3.2;
    const middle = Math.min(x(at), width - half);
    if (middle - half < free) return;

    free = middle + half + 14;
    return svg("text", { x: middle, y, "text-anchor": "middle" }, text);
  });
}

// Round steps that cover the values and zero.
function ticks(values) {
  const low = Math.min(0, ...values);
  const high = Math.max(0, ...values) || (low === 0 ? 1 : 0);
  const rough = Math.max((high - low) / 4, values.every(Number.isInteger) ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, place) => (first + place) * step);
}
