// Usage: node connect_by_oauth.js URL VOLUNTEER. The official client, given only the URL. It prints what it saw, a JSON
// line at a time, and waits for a line on standard input where its user must act.
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";

const url = new URL(process.argv[2]);
const say = (seen) => console.log(JSON.stringify(seen));
const callback = createServer((_request, response) => response.end("Connected")).listen(0, "127.0.0.1");
await once(callback, "listening");

const kept = {};
const redirectUrl = `http://127.0.0.1:${callback.address().port}/callback`;
const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: "Official client", redirect_uris: [redirectUrl], token_endpoint_auth_method: "none" },
  redirectToAuthorization: (address) => say({ open: address }),
};
for (const name of ["clientInformation", "tokens", "codeVerifier", "discoveryState"]) {
  authProvider[name] = () => kept[name];
  authProvider[`save${name[0].toUpperCase()}${name.slice(1)}`] = (value) => { kept[name] = value; };
}

const transport = () => new StreamableHTTPClientTransport(url, { authProvider });
const first = transport();
await new Client({ name: "spec", version: "1" }).connect(first).catch((error) => {
  if (!(error instanceof UnauthorizedError)) throw error;
});
const [request] = await once(callback, "request");
await first.finishAuth(new URL(request.url, redirectUrl).searchParams);

const client = new Client({ name: "spec", version: "1" });
await client.connect(transport());
const warn = async (reason) =>
  (await client.callTool({ name: "volunteer_create_warning", arguments: { id: process.argv[3], reason } })).structuredContent;
say(await warn("First"));

const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
await input.next();
const before = kept.tokens.refresh_token;
say({ ...(await warn("After a refresh")), rotated: kept.tokens.refresh_token !== before });

await input.next();
authProvider.redirectToAuthorization = () => {};
say(await warn("After Revoke").catch((error) => ({ locked_out: error.message })));
process.exit();
