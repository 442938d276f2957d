listen: 127.0.0.1:%d
ops_listen: 127.0.0.1:%d
admins: [pat@example.com]

identity_providers:            # signs anybody in with one click, so it and the gateway listen on loopback only
  sandbox: {issuer: "%s", client_id: "%s", client_secret: "%s"}

teams:
  analysts: {members: [ana@example.com, ben@example.com, gwen@example.com]}

servers:
  warehouse:
    url: %s
    auth: {type: oauth, client_id: "%s", client_secret: "%s"}
    access: {users: [team:analysts], approvers: [gwen@example.com, pat@example.com]}
    tools:                     # close_ticket is not named, so it is off
      run_sql:
        description: >-
          Runs one SQL statement under your own role. The tables are in PROD.SALES (ORDERS, CUSTOMERS, PRODUCTS,
          WEB_EVENTS, ORDER_ARCHIVE, CUSTOMER_DIRECTORY) and PROD.SUPPORT (TICKETS). Write their names in full;
          DESCRIBE shows their columns.
      revenue: {read_only: true, run_sql_with: run_sql}
      search_tickets: {read_only: true}
      support_agent: {}
    sql:                       # by default, writes and scans above 1TB wait for an approver
      deny_tables: [PROD.PII.CONTACTS]
      warehouse_size: S

budgets:
  daily: {servers: [warehouse], per: user, scanned: 5TB, every: day}
guardrails:
  pii: {servers: [warehouse], check: results, detect: [email, card], then: mask}
