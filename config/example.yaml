# Most of what Sluice can be told. Only `servers` is needed; docs/configuration.md has every key.
listen: 0.0.0.0:8080
public_url: https://sluice.example.com
database: ${env:DATABASE_URL}             # leave out for SQLite in data_dir
encryption_key: ${env:SLUICE_KEY}         # openssl rand -base64 32
admins: [pat@example.com]
accounts: [nightly-report]

identity_providers:
  okta:
    issuer: https://acme.okta.com/oauth2/default
    audience: api://sluice
    client_id: 0oa1
    client_secret: ${env:OKTA_SECRET}

teams:
  analysts: {members: [ana@example.com], idp_groups: [data-analysts]}

servers:
  warehouse:
    url: https://acme-prod.snowflakecomputing.com/api/v2/databases/AI/schemas/MCP/mcp-servers/ANALYTICS
    auth: {type: oauth, client_id: "${env:SF_ID}", client_secret: "${env:SF_SECRET}"}
    group: data
    notify: [governance]
    access: {users: [team:analysts], approvers: [gwen@example.com]}
    tools:
      revenue: {description: Ask this first for any revenue figure., read_only: true, run_sql_with: run_sql}
      run_sql: {users: [ana@example.com]}
    sql:
      deny_tables: [PROD.PII.*]
      approve_above: 1TB
      deny_above: 20TB
  chat:
    url: https://mcp.example.com/mcp
    auth: {type: header, value: "Bearer ${env:CHAT_TOKEN}"}
    access: {users: [team:analysts]}
    tools: {post_message: {destructive: true}}

server_groups:
  data: {access: {managers: [pat@example.com]}}

virtual_servers:
  reporting:
    access: {users: [team:analysts]}
    tools: [warehouse/revenue, chat/post_message]

approvals:
  raw-sql: {servers: [warehouse], tools: [run_sql], notify: [governance]}
rules:
  no-broadcast: {servers: [chat], when: "args.channel == '#all'", then: deny, message: Post to your team's channel.}
limits:
  per-analyst: {servers: [warehouse], per: user, calls: 60, every: 1m}
budgets:
  daily: {servers: [warehouse], per: user, scanned: 5TB, every: day}
guardrails:
  pii: {servers: [warehouse], check: results, detect: [email, card, ssn], then: mask}
channels:
  governance: {type: slack, url: "${env:SLACK_WEBHOOK}"}
