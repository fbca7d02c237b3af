apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [workloads.yaml, network.yaml]
images:
  - {name: novaberg, newName: registry.example.org/novaberg, newTag: 0.1.0}
configMapGenerator:
  - name: novaberg
    literals:
      - DATABASE=postgres:5432/novaberg
      - NOVABERG_STREAM_REPLICAS=3
      - NOVABERG_PUBLIC_URL=https://nova.example.org
