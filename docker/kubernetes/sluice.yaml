# Two replicas on PostgreSQL. Set the image, public_url and trusted_proxies, create the secret, and put an ingress in front:
#   kubectl create secret generic sluice --from-literal=DATABASE_URL=postgresql://… --from-literal=SLUICE_KEY="$(openssl rand -base64 32)"
apiVersion: v1
kind: ConfigMap
metadata: {name: sluice}
data:
  sluice.yaml: |
    public_url: https://sluice.example.com
    database: ${env:DATABASE_URL}
    encryption_key: ${env:SLUICE_KEY}
    # Without the ingress's network here, all clients count as one address.
    # trusted_proxies: [10.0.0.0/8]
    admins: [you@example.com]
    servers: {}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: sluice}
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app: sluice}
  template:
    metadata:
      labels: {app: sluice}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9464"}
    spec:
      automountServiceAccountToken: false
      # Otherwise the service would put SLUICE_* variables of its own into the pod.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sluice
          image: sluice
          envFrom:
            - secretRef: {name: sluice}
          ports:
            - {name: http, containerPort: 8080}
            - {name: ops, containerPort: 9464}
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            initialDelaySeconds: 30
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/sluice, readOnly: true}
            - {name: data, mountPath: /data}
      volumes:
        - {name: config, configMap: {name: sluice}}
        - {name: data, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata: {name: sluice}
spec:
  selector: {app: sluice}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: sluice}
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: sluice}
