# For compose.yaml. Add servers here, or in the console.
database: ${env:DATABASE_URL}
encryption_key: ${env:SLUICE_KEY}
admins: ["${env:SLUICE_ADMIN}"]
servers: {}
