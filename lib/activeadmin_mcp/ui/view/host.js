// The page's side of MCP Apps. It asks its host for nothing but to open a link, so it can neither write nor approve.
const host = {
  context: {},
  lastId: 0,
  waiting: new Map(),

  send(message) {
    parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  },

  // Gives the whole reply, which has a result or an error.
  ask(method, params) {
    const id = ++this.lastId;
    this.send({ id, method, params });
    return new Promise((resolve) => this.waiting.set(id, resolve));
  },

  async open(url) {
    const { result } = await this.ask("ui/open-link", { url });
    return Boolean(result && !result.isError);
  },

  adopt(context = {}) {
    Object.assign(this.context, context);
    const { style } = document.documentElement;
    if (context.theme) style.colorScheme = context.theme;
    for (const [name, value] of Object.entries(context.styles?.variables ?? {})) style.setProperty(name, value ?? "");
  },

  receive(message, handlers) {
    const { id, method, params } = message;
    if (!method) return this.waiting.get(id)?.(message);
    if (id === undefined) return handlers[method]?.(params);

    const known = method === "ping" || method === "ui/resource-teardown";
    this.send(known ? { id, result: {} } : { id, error: { code: -32601, message: "Unknown method" } });
  },

  async connect({ onInput, onResult, onCancel }) {
    const handlers = {
      "ui/notifications/tool-input": onInput,
      "ui/notifications/tool-result": onResult,
      "ui/notifications/tool-cancelled": onCancel,
      "ui/notifications/host-context-changed": (context) => this.adopt(context),
    };
    addEventListener("message", ({ source, data }) => {
      if (source === parent && data?.jsonrpc === "2.0") this.receive(data, handlers);
    });

    const appInfo = { name: "activeadmin_mcp", version: document.documentElement.dataset.version };
    const { result } = await this.ask("ui/initialize", { protocolVersion: "2026-01-26", appInfo, appCapabilities: {} });
    this.adopt(result?.hostContext);
    this.send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => {
      const height = Math.ceil(document.body.getBoundingClientRect().height);
      this.send({ method: "ui/notifications/size-changed", params: { height } });
    }).observe(document.body);
  },
};
