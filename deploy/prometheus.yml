global:
  scrape_interval: 15s

scrape_configs:
  - job_name: novaberg
    authorization:
      credentials_file: /run/secrets/metrics_token
    # A service's name resolves to all of its replicas.
    dns_sd_configs:
      - type: A
        port: 9420
        names: [gateway, perception, ei_calc, sachlage, fakten, timeline, gedaechtnis, auftraege, responder]
