// A client's side of the view, on the official bridge. view_spec.rb bundles it for Chromium.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

window.showView = async ({ page, input, result, hostContext, width, opensLinks }) => {
  await window.bridge?.close();
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", width });
  frame.style.cssText = "display: block; border: 0";
  document.body.style.margin = 0;
  document.body.replaceChildren(frame);

  const capabilities = { openLinks: {}, serverTools: {} };
  const bridge = (window.bridge = new AppBridge(null, { name: "spec", version: "1" }, capabilities, { hostContext }));
  const seen = (window.seen = { opened: [], methods: [], errors: [] });
  window.onmessage = ({ data }) => data.method && seen.methods.push(data.method);
  bridge.onerror = (error) => seen.errors.push(String(error));
  bridge.onsizechange = ({ height }) => (frame.height = height);
  bridge.onopenlink = async ({ url }) => {
    seen.opened.push(url);
    return { isError: !opensLinks };
  };

  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = page;
  await initialized;
  await bridge.sendToolInput({ arguments: input });
  await bridge.sendToolResult(result);
};
