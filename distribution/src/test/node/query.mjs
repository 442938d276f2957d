// Usage: node query.mjs CLIENT URL SQL, with the bearer token in SLUICE_TOKEN.
// Lists the tools and runs the statement with an official TypeScript client, then prints what it saw as JSON.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as V1Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as V1Transport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [name, url, sql] = process.argv.slice(2);
const isV1 = name === "v1";
const info = { name, version: "1" };
const client = isV1
  ? new V1Client(info)
  : new Client(info, name === "v2-modern" ? { versionNegotiation: { mode: "auto" } } : {});
const transport = new (isV1 ? V1Transport : StreamableHTTPClientTransport)(new URL(url), {
  requestInit: { headers: { Authorization: `Bearer ${process.env.SLUICE_TOKEN}` } },
});

const errors = [];
const progress = [];
client.onerror = (error) => errors.push(error.message);
await client.connect(transport);

const { tools } = await client.listTools();
const call = { name: "run_sql", arguments: { sql } };
const options = { onprogress: (update) => progress.push(update.progress) };
const result = await (isV1 ? client.callTool(call, undefined, options) : client.callTool(call, options));

console.log(JSON.stringify({ revision: transport.protocolVersion, tools, progress, result, errors }));
await client.close();
