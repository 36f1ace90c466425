// Usage: node record_warning.js URL TOKEN REVISION. Prints what the official client saw.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const [url, token, revision] = process.argv.slice(2);
const options = revision >= "2026-07-28"
  ? { versionNegotiation: { mode: { pin: revision } } }
  : { supportedProtocolVersions: [revision] };

const client = new Client({ name: "spec", version: "1" }, options);
const requestInit = { headers: { Authorization: `Bearer ${token}` } };
await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));

const warn = (severity) =>
  client.callTool({ name: "volunteer_create_warning", arguments: { id: "1", reason: `Über ${revision}`, severity } });

const { resources } = await client.listResources();
const seen = {
  revision: client.getNegotiatedProtocolVersion(),
  tools: (await client.listTools()).tools.map((tool) => tool.name),
  view: (await client.readResource({ uri: resources[0].uri })).contents[0].text,
  refused: await warn("extreme"),
  recorded: await warn("high"),
};
await client.close();
console.log(JSON.stringify(seen));
