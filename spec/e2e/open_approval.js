// Usage: node open_approval.js URL TOKEN ID. Agrees to open a refund's page, and prints what the official client saw.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const [url, token, id] = process.argv.slice(2);
const opened = [];

const options = { versionNegotiation: { mode: { pin: "2026-07-28" } }, capabilities: { elicitation: { url: {} } } };
const client = new Client({ name: "spec", version: "1" }, options);
client.setRequestHandler("elicitation/create", async ({ params }) => {
  opened.push(params.url);
  return { action: "accept" };
});
const requestInit = { headers: { Authorization: `Bearer ${token}` } };
await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));

const { content } = await client.callTool({ name: "donation_refund", arguments: { id, reason: "Sent in error" } });
await client.close();
console.log(JSON.stringify({ result: JSON.parse(content[0].text), opened }));
