apiVersion: v1
kind: Service
metadata:
  name: novaberg
spec:
  selector: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: gateway}
  ports: [{name: http, port: 80, targetPort: http}]
---
# Resolves to every replica, ready or not, so that Prometheus finds them.
apiVersion: v1
kind: Service
metadata:
  name: novaberg-monitor
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: novaberg}
  ports: [{name: monitor, port: 9420}]
