# Generated from workloads.yaml.jinja by `python -m deploy.generate`.
apiVersion: batch/v1
kind: Job
metadata:
  name: novaberg-migrate
spec:
  # A Job cannot be changed, so it must be gone before the next release is applied.
  ttlSecondsAfterFinished: 300
  template:
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [migrate, --roles]
          resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {cpu: "1", memory: 512Mi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_DATABASE_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: OWNER_DATABASE_URL}}
            - name: NOVABERG_PASSWORD_GATEWAY
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_GATEWAY}}
            - name: NOVABERG_PASSWORD_PERCEPTION
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_PERCEPTION}}
            - name: NOVABERG_PASSWORD_EI_CALC
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_EI_CALC}}
            - name: NOVABERG_PASSWORD_SACHLAGE
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_SACHLAGE}}
            - name: NOVABERG_PASSWORD_FAKTEN
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_FAKTEN}}
            - name: NOVABERG_PASSWORD_TIMELINE
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_TIMELINE}}
            - name: NOVABERG_PASSWORD_GEDAECHTNIS
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_GEDAECHTNIS}}
            - name: NOVABERG_PASSWORD_AUFTRAEGE
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_AUFTRAEGE}}
            - name: NOVABERG_PASSWORD_RESPONDER
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_RESPONDER}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: novaberg-compact
spec:
  replicas: 1
  # Under a name of its own, as it has no port for Prometheus.
  selector:
    matchLabels: {app.kubernetes.io/name: novaberg-compact}
  template:
    metadata:
      labels: {app.kubernetes.io/name: novaberg-compact}
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [compact, --watch]
          resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {cpu: "1", memory: 1Gi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_DATABASE_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: OWNER_DATABASE_URL}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: novaberg-gateway
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: gateway}
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [run, gateway]
          resources: {requests: {cpu: 100m, memory: 150Mi}, limits: {cpu: "2", memory: 320Mi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_METRICS_TOKEN}}
            - name: NOVABERG_LLM_API_KEY
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_LLM_API_KEY, optional: true}}
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_GATEWAY}}
            - name: NOVABERG_DATABASE_URL
              value: postgresql://novaberg_gateway@$(DATABASE)
          ports:
            - {name: monitor, containerPort: 9420}
            - {name: http, containerPort: 8420}
          startupProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 15, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /health, port: monitor}, periodSeconds: 10, timeoutSeconds: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: novaberg-perception
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: perception}
  template:
    metadata:
      labels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: perception}
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [run, perception]
          resources: {requests: {cpu: 100m, memory: 512Mi}, limits: {cpu: "2", memory: 1Gi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_METRICS_TOKEN}}
            - name: NOVABERG_LLM_API_KEY
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_LLM_API_KEY, optional: true}}
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_PERCEPTION}}
            - name: NOVABERG_DATABASE_URL
              value: postgresql://novaberg_perception@$(DATABASE)
          ports:
            - {name: monitor, containerPort: 9420}
          startupProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 15, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /health, port: monitor}, periodSeconds: 10, timeoutSeconds: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: novaberg-ei-calc
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: ei-calc}
  template:
    metadata:
      labels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: ei-calc}
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [run, ei_calc]
          resources: {requests: {cpu: 100m, memory: 150Mi}, limits: {cpu: "2", memory: 320Mi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_METRICS_TOKEN}}
            - name: NOVABERG_LLM_API_KEY
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_LLM_API_KEY, optional: true}}
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_EI_CALC}}
            - name: NOVABERG_DATABASE_URL
              value: postgresql://novaberg_ei_calc@$(DATABASE)
          ports:
            - {name: monitor, containerPort: 9420}
          startupProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 15, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /health, port: monitor}, periodSeconds: 10, timeoutSeconds: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: novaberg-sachlage
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: sachlage}
  template:
    metadata:
      labels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: sachlage}
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [run, sachlage]
          resources: {requests: {cpu: 100m, memory: 512Mi}, limits: {cpu: "2", memory: 1Gi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_METRICS_TOKEN}}
            - name: NOVABERG_LLM_API_KEY
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_LLM_API_KEY, optional: true}}
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_SACHLAGE}}
            - name: NOVABERG_DATABASE_URL
              value: postgresql://novaberg_sachlage@$(DATABASE)
          ports:
            - {name: monitor, containerPort: 9420}
          startupProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 15, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /health, port: monitor}, periodSeconds: 10, timeoutSeconds: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: novaberg-fakten
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: fakten}
  template:
    metadata:
      labels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: fakten}
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [run, fakten]
          resources: {requests: {cpu: 100m, memory: 150Mi}, limits: {cpu: "2", memory: 320Mi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_METRICS_TOKEN}}
            - name: NOVABERG_LLM_API_KEY
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_LLM_API_KEY, optional: true}}
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_FAKTEN}}
            - name: NOVABERG_DATABASE_URL
              value: postgresql://novaberg_fakten@$(DATABASE)
          ports:
            - {name: monitor, containerPort: 9420}
          startupProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 15, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /health, port: monitor}, periodSeconds: 10, timeoutSeconds: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: novaberg-timeline
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: timeline}
  template:
    metadata:
      labels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: timeline}
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [run, timeline]
          resources: {requests: {cpu: 100m, memory: 150Mi}, limits: {cpu: "2", memory: 320Mi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_METRICS_TOKEN}}
            - name: NOVABERG_LLM_API_KEY
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_LLM_API_KEY, optional: true}}
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_TIMELINE}}
            - name: NOVABERG_DATABASE_URL
              value: postgresql://novaberg_timeline@$(DATABASE)
          ports:
            - {name: monitor, containerPort: 9420}
          startupProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 15, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /health, port: monitor}, periodSeconds: 10, timeoutSeconds: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: novaberg-gedaechtnis
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: gedaechtnis}
  template:
    metadata:
      labels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: gedaechtnis}
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [run, gedaechtnis]
          resources: {requests: {cpu: 100m, memory: 512Mi}, limits: {cpu: "2", memory: 1Gi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_METRICS_TOKEN}}
            - name: NOVABERG_LLM_API_KEY
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_LLM_API_KEY, optional: true}}
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_GEDAECHTNIS}}
            - name: NOVABERG_DATABASE_URL
              value: postgresql://novaberg_gedaechtnis@$(DATABASE)
          ports:
            - {name: monitor, containerPort: 9420}
          startupProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 15, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /health, port: monitor}, periodSeconds: 10, timeoutSeconds: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: novaberg-auftraege
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: auftraege}
  template:
    metadata:
      labels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: auftraege}
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [run, auftraege]
          resources: {requests: {cpu: 100m, memory: 150Mi}, limits: {cpu: "2", memory: 320Mi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_METRICS_TOKEN}}
            - name: NOVABERG_LLM_API_KEY
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_LLM_API_KEY, optional: true}}
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_AUFTRAEGE}}
            - name: NOVABERG_DATABASE_URL
              value: postgresql://novaberg_auftraege@$(DATABASE)
          ports:
            - {name: monitor, containerPort: 9420}
          startupProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 15, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /health, port: monitor}, periodSeconds: 10, timeoutSeconds: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: novaberg-responder
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: responder}
  template:
    metadata:
      labels: {app.kubernetes.io/name: novaberg, app.kubernetes.io/component: responder}
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of a Service's name would be read as settings.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {}}]
      containers:
        - name: novaberg
          image: novaberg
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          envFrom: [{configMapRef: {name: novaberg}}]
          args: [run, responder]
          resources: {requests: {cpu: 100m, memory: 150Mi}, limits: {cpu: "2", memory: 320Mi}}
          env:
            - name: NOVABERG_NATS_URL
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_NATS_URL}}
            - name: NOVABERG_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_METRICS_TOKEN}}
            - name: NOVABERG_LLM_API_KEY
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_LLM_API_KEY, optional: true}}
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: novaberg, key: NOVABERG_PASSWORD_RESPONDER}}
            - name: NOVABERG_DATABASE_URL
              value: postgresql://novaberg_responder@$(DATABASE)
          ports:
            - {name: monitor, containerPort: 9420}
          startupProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /alive, port: monitor}, periodSeconds: 15, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /health, port: monitor}, periodSeconds: 10, timeoutSeconds: 5}
