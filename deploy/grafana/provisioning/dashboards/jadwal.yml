apiVersion: 1
providers:
  - name: Jadwal
    type: file
    options:
      path: /etc/grafana/dashboards
