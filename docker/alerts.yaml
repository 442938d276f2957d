# A counter appears with its first call, which increase() cannot see; the `unless` half catches that one.
groups:
  - name: sluice
    rules:
      - alert: SluiceRetryLoop
        expr: sum by (server, tool) (increase(sluice_calls_total{outcome=~"repeat|rate_limit|cancelled"}[10m])) > 20
        labels: {severity: warning}
        annotations:
          summary: An agent keeps repeating {{ $labels.tool }} on {{ $labels.server }}.
      - alert: SluiceBudgetExhausted
        expr: |
          sum by (server) (increase(sluice_calls_total{outcome="budget"}[15m])) > 0
          or sum by (server) (sluice_calls_total{outcome="budget"} unless sluice_calls_total{outcome="budget"} offset 15m)
        labels: {severity: warning}
        annotations:
          summary: A budget is refusing calls to {{ $labels.server }}.
      - alert: SluiceApprovalWaiting
        expr: max(sluice_approvals_longest_wait_seconds) > 1800
        labels: {severity: warning}
        annotations:
          summary: A held call has waited over 30 minutes for a decision.
      - alert: SluiceCallsFailing
        expr: |
          sum by (server) (rate(sluice_calls_total{outcome=~"upstream|outcome_unknown|unavailable"}[5m]))
          / sum by (server) (rate(sluice_calls_total[5m])) > 0.2
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Over a fifth of the calls to {{ $labels.server }} fail.
