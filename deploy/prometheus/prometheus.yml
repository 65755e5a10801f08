global:
  scrape_interval: 10s
  evaluation_interval: 30s

rule_files: [alerts.yml]

# Docker's DNS gives an address for each running copy of a service.
scrape_configs:
  - job_name: jadwal-ingest
    dns_sd_configs: [{names: [ingest], type: A, port: 8420, refresh_interval: 10s}]
  - job_name: jadwal-worker
    dns_sd_configs: [{names: [worker], type: A, port: 8420, refresh_interval: 10s}]
  - job_name: jadwal-trends
    dns_sd_configs: [{names: [trends], type: A, port: 8420, refresh_interval: 10s}]
  - job_name: jadwal-retrain
    dns_sd_configs: [{names: [retrain], type: A, port: 8420, refresh_interval: 10s}]
