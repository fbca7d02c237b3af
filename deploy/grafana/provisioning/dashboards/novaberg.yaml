apiVersion: 1
providers:
  - name: novaberg
    folder: Novaberg
    options:
      path: /etc/grafana/dashboards
