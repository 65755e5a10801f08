# The whole of Jadwal on one machine; docs/deploying.md explains it.
#   live page   http://localhost:8420      Grafana  http://localhost:3000
#   Prometheus  http://localhost:9090      Kafka    localhost:9092
name: jadwal

x-environment: &environment
  JADWAL_BROKER: kafka:19092
  JADWAL_HOST: 0.0.0.0
  JADWAL_PORT: "8420"

x-jadwal: &jadwal
  build:
    context: .
    dockerfile: deploy/Dockerfile
  environment: *environment
  depends_on:
    kafka:
      condition: service_healthy
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  stop_grace_period: 30s
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - "from urllib.request import urlopen; urlopen('http://127.0.0.1:8420/healthz')"
    interval: 10s
    timeout: 5s
    start_period: 2m

services:
  kafka:
    image: apache/kafka:4.1.1
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://:19093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:19093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 15s
      timeout: 15s
      start_period: 1m

  ingest:
    <<: *jadwal
    # Standard input keeps it running when its only other source is a file.
    command: ingest - ${JADWAL_SOURCES:-/examples/posts.jsonl}
    stdin_open: true
    volumes: ["./sources:/sources:ro"]
    environment:
      <<: *environment
      JADWAL_X_TOKEN:
      JADWAL_MASTODON_TOKEN:

  worker:
    <<: *jadwal
    command: worker
    deploy:
      replicas: 2

  trends:
    <<: *jadwal
    command: trends
    ports: ["127.0.0.1:8420:8420"]

  retrain:
    <<: *jadwal
    command: retrain

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 10s

  grafana:
    image: grafana/grafana:12.1.1
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    depends_on: [prometheus]
    volumes:
      - ./deploy/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    # There is no account, and so no password: whoever reaches the port may look, and only look.
    environment:
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/trends.json
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      start_period: 1m

volumes:
  kafka:
  prometheus:
  grafana:
