// Usage: node confirm_refund.js URL TOKEN ID. Declines a refund, then accepts it, and prints what the official client saw.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const [url, token, id] = process.argv.slice(2);
const answers = [{ action: "decline" }, { action: "accept", content: { ok: true } }];
const questions = [];

const options = { versionNegotiation: { mode: { pin: "2026-07-28" } }, capabilities: { elicitation: { form: {} } } };
const client = new Client({ name: "spec", version: "1" }, options);
client.setRequestHandler("elicitation/create", async ({ params }) => {
  questions.push(params.message);
  return answers.shift();
});
const requestInit = { headers: { Authorization: `Bearer ${token}` } };
await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));

const refund = async () => {
  const result = await client.callTool({ name: "donation_refund", arguments: { id, reason: "Paid twice" } });
  return JSON.parse(result.content[0].text);
};

const seen = { declined: await refund(), accepted: await refund(), questions };
await client.close();
console.log(JSON.stringify(seen));
