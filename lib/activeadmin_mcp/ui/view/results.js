// What is drawn for each kind of result. A host need not say which tool gave it, so its keys do.
const LINKS = "activeadmin_mcp/links";
const PLAN_STATES = {
  checking: ["Being checked"], ready: ["Not run yet"], running: ["Running", "warn"], stopped: ["Stopped", "bad"], done: ["Done", "good"],
};
const ITEM_STATES = {
  unchecked: ["Not checked"], ready: ["Ready"], running: ["Running", "warn"], applied: ["Applied", "good"],
  unconfirmed: ["Unconfirmed", "warn"], problem: ["Problem", "warn"], failed: ["Failed", "bad"], died: ["Interrupted", "bad"],
};
const CAVEATS = { not_saved: "Not saved", altered: "Saved with another value", unconfirmed: "Not confirmed", also_changed: "Also changed" };

// The call's arguments, which a host sends before its result.
let input = {};

const heading = (title, ...more) => html("header", {}, html("h1", {}, title), more);
const counted = (count, noun) => `${figureText(count)} ${noun}${count === 1 ? "" : "s"}`;
const noticeOf = (text, tone) => notice(text ? [text] : [], tone);
const recordName = (resource, id) => `${humanize(resource)}${id == null ? "" : ` #${exactText(id)}`}`;

function drawResult(result, links) {
  if (result.code) return drawFailure(result);
  if (result.items) return drawPlan(result, links);
  if ("total" in result) return drawRecords(result, links);

  return result.groups || result.rows ? drawGroups(result) : drawWrite(result, result.url ?? links[0]);
}

function drawRecords(result, links) {
  const { names, rows } = tabulate(result);
  const columns = names.map((name) => ({ heading: headingOf(name), text: shortText }));
  const part = rows.length < result.total;
  return [
    heading(humanize(result.resource), tabBadge(result), quiet(`${part ? `${rows.length} of ` : ""}${counted(result.total, "record")}`)),
    rows.length > 0 && sortableTable(columns, rows, links),
    readNotes(result, part && rows.length > 1 && "Sorting orders only these rows."),
  ];
}

function drawGroups(result) {
  const { names, rows } = tabulate(result);
  const columns = names.map(groupColumn);
  const whole = rows.length === 1 && columns.every((column) => column.metric);
  const picture = rows.length > 1 && chart(columns, rows);
  const table = rows.length > 0 && (whole ? totals(columns, rows[0]) : sortableTable(columns, rows));
  const earlier = input.offset > 0 ? `, after the first ${figureText(input.offset)}` : "";
  const extent = `${counted(rows.length, "group")}${earlier}${result.next_offset ? ", and there are more" : ""}`;
  return [
    heading(humanize(result.resource), tabBadge(result), !whole && quiet(extent)),
    picture ? [picture, html("details", {}, html("summary", {}, "Table"), table)] : table,
    readNotes(result),
  ];
}

const tabBadge = ({ scope }) => scope && badge(humanize(scope));

const totals = (columns, row) =>
  html("dl", {}, columns.map((column) => html("div", {}, html("dt", {}, column.heading), html("dd", {}, column.text(row[column.index])))));

// Where rows or values were cut, the note also tells the agent how to get the rest.
function readNotes({ note, next_offset: more, truncated }, remark) {
  const remarks = [remark, truncated && "Some long values are cut."].filter(Boolean).join(" ");
  if (!more && !truncated) return [quiet(remarks), noticeOf(note)];

  return html("details", {}, html("summary", {}, remarks || "Note"), noticeOf(note));
}

function drawWrite(result, url) {
  const touched = result.effects?.records ?? [];
  const comment = !result.resource;
  const own = touched.find(({ model, id }) => model === result.resource && exactText(id) === exactText(result.id));
  const caveats = Object.entries(CAVEATS).filter(([key]) => result[key]?.length > 0);
  const doubted = caveats.some(([key]) => key !== "also_changed");
  return [
    heading(
      comment ? "Comment" : recordName(result.resource, result.id),
      result.dry_run ? badge("Preview: nothing was saved", "warn") : badge(...verdict(result, doubted)),
      result.replayed && badge("Result of an earlier call"),
      url && !(result.dry_run && result.created) && link(url, "Open in the admin"),
    ),
    result.created ? valuesTable(result.record ?? {}) : changesTable(result.changes),
    notice(caveats.map(([key, label]) => `${label}: ${result[key].map(humanize).join(", ")}`), doubted ? "warn" : ""),
    noticeOf(result.note),
    drawEffects(result, touched.filter((record) => record !== own)),
  ];
}

function verdict(result, doubted) {
  if (doubted) return ["Saved, but see below", "warn"];
  if (!result.resource) return ["Added", "good"];
  if (result.created) return ["Created", "good"];
  if (result.kept) return ["Kept and changed", "warn"];
  if (!result.updated) return ["Deleted", "bad"];

  return result.updated.length + Object.keys(result.changes ?? {}).length > 0 ? ["Updated", "good"] : ["No change"];
}

function drawEffects({ effects, flash, truncated }, records) {
  const sent = [effects?.jobs?.length && counted(effects.jobs.length, "job"), effects?.mails && counted(effects.mails, "mail")];
  const lines = records.map(({ model, id, change, changes }) => itemLine(recordName(model, id), changeLines(changes), badge(humanize(change))));
  const remarks = [
    Object.values(flash ?? {}).map((text) => `The admin says: ${exactText(text)}`),
    effects?.rows > (effects?.records?.length ?? 0) && `It changes ${counted(effects.rows, "row")}, and not all are listed.`,
    sent.some(Boolean) && `With ${sent.filter(Boolean).join(" and ")}.`,
    truncated && "Some long values are cut.",
  ];
  return [lines.length > 0 && html("ul", { class: "scroll items" }, lines), remarks.flat().map(quiet)];
}

function fieldsTable(headings, rows) {
  const head = html("tr", {}, headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, humanize(name)), cells.map((cell) => html("td", {}, cell))));
  return rows.length > 0 && html("div", { class: "scroll" }, html("table", { class: "changes" }, html("thead", {}, head), html("tbody", {}, body)));
}

const valuesTable = (record) =>
  fieldsTable(["Field", "Value"], Object.entries(record).filter(([, value]) => !isEmpty(value)).map(([name, value]) => [name, shortText(value)]));

const changesTable = (changes) =>
  fieldsTable(["Field", "Old", "New"], Object.entries(changes ?? {}).map(([name, pair]) => [name, ...oldAndNew(pair)]));

const changeLines = (changes) =>
  Object.entries(changes ?? {}).map(([name, pair]) => {
    const [from, to] = oldAndNew(pair);
    return html("p", {}, quiet(`${humanize(name)} `), !isEmpty(pair[0]) && [from, quiet(" → ")], to);
  });

// A filtered change is one text, and not a pair.
function oldAndNew(pair) {
  const [from, to] = Array.isArray(pair) ? pair : [pair, pair];
  const text = shortText(from) === shortText(to) ? exactText : shortText;
  return [isEmpty(from) ? quiet("—") : html("del", {}, text(from)), html("ins", {}, text(to))];
}

const itemLine = (name, lines, state) => html("li", {}, html("span", {}, name), html("div", {}, lines), state);

function drawPlan(plan, links) {
  const troubled = plan.status === "done" && plan.problem_count + (plan.unconfirmed ?? 0) > 0;
  const items = plan.items.map(({ item, id, label, tool, status, changes, note }, place) => {
    const name = label ?? (id == null ? `Item ${item}` : `#${exactText(id)}`);
    const lines = [tool && tool !== "update" && html("p", {}, humanize(tool)), changeLines(changes), quiet(note)];
    return itemLine(link(links[place], name), lines, badge(...(ITEM_STATES[status] ?? [status])));
  });
  const problems = plan.problems.map(({ item, line, id, error }) =>
    `${line ? `Line ${line}` : `Item ${item}`}${id == null ? "" : ` (#${exactText(id)})`}: ${error}`);
  return [
    heading(
      `Plan ${plan.plan}${plan.tool ? `: ${humanize(plan.tool)}` : ""}`,
      troubled ? badge("Done, with problems", "warn") : badge(...PLAN_STATES[plan.status]),
      plan.needs_approval && badge("Needs approval", "warn"),
      quiet(counted(plan.count, "item")),
      link(plan.url, "Open in the admin"),
    ),
    plan.count > 0 && progress(plan),
    plan.status === "stopped" && noticeOf(plan.note, "bad"),
    items.length > 0 && html("ul", { class: "scroll items" }, items),
    notice(problems, "warn"),
    (items.length < plan.count || problems.length < plan.problem_count) && quiet("Only some items are listed. The admin has them all."),
    plan.not_undone?.length > 0 && [html("h2", {}, "Not undone"), notice(plan.not_undone)],
  ];
}

function progress({ count, problem_count: problems, applied, unconfirmed = 0, failed = 0, skipped, remaining }) {
  const parts = applied === undefined
    ? [[count - problems, "to run"], [problems, "with a problem", "warn"]]
    : [[applied - unconfirmed, "applied", "good"], [unconfirmed, "unconfirmed", "warn"], [failed, "failed", "bad"],
       [skipped, "skipped", "warn"], [remaining, "remaining"]];
  const shown = parts.filter(([size]) => size > 0);
  const bar = { class: "progress", role: "progressbar", "aria-label": "Progress", "aria-valuemax": count, "aria-valuenow": count - (remaining ?? count) };
  return html("figure", {},
    applied !== undefined && html("div", bar, shown.map(([size, , tone]) => html("div", { class: tone, style: `flex: ${size}` }))),
    legend(shown.map(([size, label, tone]) => [`${figureText(size)} ${label}`, { class: tone }])));
}

// The page cannot approve: nothing proves to the server who clicked in it.
function drawFailure(result) {
  if (result.approval_url) {
    return [
      heading("This needs your approval", badge("Nothing was run", "warn"), link(result.approval_url, "Review it in the admin")),
      quiet("Approve it there, then tell the agent to go on."),
    ];
  }
  return [
    heading("The call did not succeed", badge(humanize(result.code), "bad"), result.dry_run && badge("Preview: nothing was saved", "warn")),
    notice([result.error, ...(result.details ?? [])], "bad"),
    drawEffects(result, result.effects?.records ?? []),
  ];
}

const drawText = (text) => [html("p", { class: "notice scroll" }, text ?? "There is no result to show.")];

// A failure has only text, and that of the host's own failure has no code, if it is JSON at all.
function show({ structuredContent, content, isError, _meta }) {
  const text = content?.find((part) => part.type === "text")?.text;
  const main = document.querySelector("main");
  try {
    const result = structuredContent ?? JSON.parse(text);
    fill(main, {}, isError && !result.code ? drawText(text) : drawResult(result, _meta?.[LINKS] ?? []));
  } catch (error) {
    console.error(error);
    fill(main, {}, drawText(text));
  }
}

// The server may have gone on with a call that its client gave up on.
const showCancelled = () => fill(document.querySelector("main"), {}, [quiet("The call was cancelled before its result came.")]);

host.connect({ onInput: (given) => (input = given?.arguments ?? {}), onResult: show, onCancel: showCancelled });
