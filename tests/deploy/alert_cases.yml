# Series in promtool's notation, a sample a minute: a pipeline that is well, then what each fault changes.
well:
  up{job="jadwal-worker"}: 1+0x90
  jadwal_posts_total: 0+1000x90
  jadwal_lag_posts: 40+0x90
  jadwal_latency_seconds_bucket{le="0.25"}: 0+1000x90
  jadwal_latency_seconds_bucket{le="60.0"}: 0+1000x90
  jadwal_latency_seconds_bucket{le="+Inf"}: 0+1000x90
  jadwal_broker_failures_total: 1+0x90
  jadwal_source_up{kind="feed"}: 1+0x90
  jadwal_rejections_total: 0+2x90
  jadwal_words_total: 0+15000x90
  jadwal_unknown_words_total: 0+900x90
  jadwal_model_info{version="a"}: 1+0x90
  jadwal_model_swaps_total{outcome="refused"}: 0+0x90
  jadwal_retrain_rounds_total{outcome="failed"}: 0+0x90
  jadwal_trend_active: 1+0x90
  jadwal_trend_lag_offsets: 2+0x90
  jadwal_trend_counted_posts_total: 0+1000x90
  jadwal_trend_late_posts_total: 0+5x90
faults:
  JadwalProcessDown:
    up{job="jadwal-worker"}: 0+0x90
  JadwalNoWorker:
    jadwal_posts_total: 0+1000x20
  JadwalStalled:
    jadwal_posts_total: 1000+0x90
  JadwalFallingBehind:
    jadwal_latency_seconds_bucket{le="0.25"}: 0+500x90
  JadwalBrokerFailing:
    jadwal_broker_failures_total: 0+2x90
  JadwalNoPosts:
    jadwal_posts_total: 1000+0x90
  JadwalSourceDown:
    jadwal_source_up{kind="feed"}: 0+0x90
  JadwalManyRejections:
    jadwal_rejections_total: 0+100x90
  JadwalManyUnknownWords:
    jadwal_unknown_words_total: 0+6000x90
  JadwalModelsDiffer:
    jadwal_model_info{version="b"}: 1+0x90
  JadwalModelRefused:
    jadwal_model_swaps_total{outcome="refused"}: 0+0x70 1+0x20
  JadwalRetrainFailing:
    jadwal_retrain_rounds_total{outcome="failed"}: 0+0x70 1+0x20
  JadwalNoTrends:
    jadwal_trend_active: 0+0x90
  JadwalTrendsBehind:
    jadwal_trend_lag_offsets: 0+100x90
  JadwalLatePosts:
    jadwal_trend_late_posts_total: 0+900x90
