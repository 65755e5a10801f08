# docs/deploying.md says what to do about each. Scrape jobs are named jadwal-*.
groups:
  - name: jadwal
    rules:
      - alert: JadwalProcessDown
        expr: up{job=~"jadwal.*"} == 0
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.job }} at {{ $labels.instance }} does not answer."}

      - alert: JadwalNoWorker
        expr: absent(jadwal_posts_total)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: Nothing is tagging posts.}

      - alert: JadwalStalled
        expr: sum(jadwal_lag_posts) > 0 and sum(rate(jadwal_posts_total[2m])) == 0
        for: 3m
        labels: {severity: critical}
        annotations: {summary: Posts are waiting and no event is coming out.}

      - alert: JadwalFallingBehind
        expr: >-
          histogram_quantile(0.99, sum by (le) (rate(jadwal_latency_seconds_bucket[5m]))) > 15
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Posts wait more than 15 seconds for their events.}

      - alert: JadwalBrokerFailing
        expr: increase(jadwal_broker_failures_total[5m]) >= 3
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.job }} at {{ $labels.instance }} keeps losing Kafka."}

      - alert: JadwalNoPosts
        expr: sum(rate(jadwal_posts_total[30m])) == 0
        for: 30m
        labels: {severity: warning}
        annotations: {summary: No post has been tagged for an hour.}

      - alert: JadwalSourceDown
        expr: jadwal_source_up{kind!="file"} == 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "The source {{ $labels.source }} is failing."}

      - alert: JadwalManyRejections
        expr: sum(rate(jadwal_rejections_total[10m])) > 0.05 * sum(rate(jadwal_posts_total[10m]))
        for: 10m
        labels: {severity: warning}
        annotations: {summary: More than one record is rejected for every twenty posts.}

      - alert: JadwalManyUnknownWords
        expr: sum(rate(jadwal_unknown_words_total[1h])) > 0.25 * sum(rate(jadwal_words_total[1h]))
        for: 1h
        labels: {severity: info}
        annotations: {summary: The model does not know a quarter of the words that it reads.}

      - alert: JadwalModelsDiffer
        expr: count(count by (version) (jadwal_model_info)) > 1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Workers are tagging with different models.}

      - alert: JadwalModelRefused
        expr: increase(jadwal_model_swaps_total{outcome="refused"}[30m]) > 0
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} refused a new model and kept its old one."}

      - alert: JadwalRetrainFailing
        expr: increase(jadwal_retrain_rounds_total{outcome="failed"}[1h]) > 0
        labels: {severity: warning}
        annotations: {summary: A round of retraining failed.}

      - alert: JadwalNoTrends
        expr: absent(jadwal_trend_active == 1)
        for: 5m
        labels: {severity: critical}
        annotations: {summary: No process is serving the trends.}

      - alert: JadwalTrendsBehind
        expr: max(jadwal_trend_lag_offsets) > 2000
        for: 10m
        labels: {severity: warning}
        annotations: {summary: The trends are about a thousand batches behind the workers.}

      - alert: JadwalLatePosts
        expr: >-
          sum(rate(jadwal_trend_late_posts_total[15m]))
          > 0.5 * sum(rate(jadwal_trend_counted_posts_total[15m]))
        for: 30m
        labels: {severity: info}
        annotations: {summary: Most posts are too old to show in the trends.}
