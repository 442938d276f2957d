// Prints what server-everything offers at a URL, and what it answers to each request that gives the same every time.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { CreateMessageRequestSchema, ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const token = process.env.SLUICE_TOKEN;
const client = new Client({ name: "survey", version: "1" }, { capabilities: { sampling: {}, elicitation: {} } });
client.setRequestHandler(ElicitRequestSchema, () => ({ action: "accept", content: { name: "Ana" } }));
client.setRequestHandler(CreateMessageRequestSchema, () => ({
  role: "assistant",
  model: "none",
  content: { type: "text", text: "A sample" },
}));
await client.connect(
  new StreamableHTTPClientTransport(new URL(process.argv[2]), {
    requestInit: { headers: token ? { Authorization: `Bearer ${token}` } : {} },
  }),
);

const seen = {
  // Sluice offers no tasks, and so leaves out what a tool says about them.
  tools: (await client.listTools()).tools.map(({ execution, ...tool }) => tool),
  prompts: await client.listPrompts(),
  resources: await client.listResources(),
  templates: await client.listResourceTemplates(),
  prompt: await client.getPrompt({ name: "args-prompt", arguments: { city: "Málaga" } }),
  completion: await client.complete({
    ref: { type: "ref/prompt", name: "completable-prompt" },
    argument: { name: "department", value: "E" },
  }),
};
seen.resource = await client.readResource({ uri: seen.resources.resources[0].uri });

const calls = {
  echo: { message: "¡Hola!" },
  "get-sum": { a: 1.5, b: 2 },
  "get-tiny-image": {},
  "get-annotated-message": { messageType: "error", includeImage: true },
  "get-structured-content": { location: "Chicago" },
  "get-resource-links": { count: 2 },
  "trigger-long-running-operation": { duration: 0.2, steps: 2 },
  "trigger-sampling-request": { prompt: "Say something" },
  "trigger-elicitation-request": {},
};
for (const [name, args] of Object.entries(calls)) {
  seen[name] = await client.callTool({ name, arguments: args });
}
seen.invalid = await client.callTool({ name: "get-sum", arguments: { a: "one" } });

await client.close();
console.log(JSON.stringify(seen));
