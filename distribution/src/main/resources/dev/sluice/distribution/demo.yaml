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
    access: {users: [team:analysts]}
    tools:                     # close_ticket is not named, so it is off
      run_sql:
        description: >-
          Runs one read-only SQL statement under your own role. The tables are PROD.SALES.ORDERS, PROD.SALES.CUSTOMERS,
          PROD.SALES.PRODUCTS and PROD.SUPPORT.TICKETS; DESCRIBE shows their columns.
      revenue: {read_only: true}
      search_tickets: {read_only: true}
      support_agent: {}
