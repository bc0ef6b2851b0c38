# The Superset dashboard, row by row. Each chart reads one published table, `where` narrows its rows, and `params`
# are Superset's own.

# A day's headline would break a story's curve in pieces, so that chart gets a column with the story's own.
views:
  story_days:
    sql: select story_days.*, stories.headline as story_name from story_days join stories using (story_id)
    added: [story_name]

metrics:
  articles: {articles: count(*)}
  story_days: {heat: sum(heat)}
  watchlist_days:
    articles: sum(article_count)
    negative: sum(negative_count)
    neutral: sum(about_count - negative_count - positive_count)
    positive: sum(positive_count)
  article_places: {articles: count(distinct article_id)}
  source_health: {articles: sum(extracted_by_rule + extracted_by_fallback)}

rows:
  - - name: Topics of the day
      table: hot_daily
      params:
        <<: &list {viz_type: table, query_mode: raw, table_timestamp_format: "%Y-%m-%d", show_cell_bars: false}
        all_columns: [day, rank, headline, has_model_words, heat, trend]
        order_by_cols: ['["day", false]', '["rank", true]']
        row_limit: 10
    - name: Topics of the week
      table: hot_weekly
      params:
        <<: *list
        all_columns: [week_start, rank, headline, has_model_words, heat, trend]
        order_by_cols: ['["week_start", false]', '["rank", true]']
        row_limit: 10

  - - name: Heat of the hottest stories, or of the chosen one
      table: story_days
      params:
        <<: &by_day {x_axis: day, time_grain_sqla: P1D, show_legend: true, legendType: scroll, rich_tooltip: true, row_limit: 50000}
        viz_type: echarts_area
        metrics: [heat]
        groupby: [story_name]
        limit: 6
        timeseries_limit_metric: heat
        order_desc: true
        stack: Stack
        opacity: 0.85
    - name: Share of voice among the ten largest sources
      table: articles
      params:
        <<: *by_day
        viz_type: echarts_timeseries_bar
        metrics: [articles]
        groupby: [site]
        limit: 10
        order_desc: true
        contributionMode: row
        stack: Stack
        y_axis_format: .0%

  - - name: Watchlists, in articles a day
      table: watchlist_days
      params: {<<: *by_day, viz_type: echarts_timeseries_bar, metrics: [articles], groupby: [watchlist]}
    - name: Latest mentions
      table: mentions
      params:
        <<: *list
        all_columns: [day, watchlist, snippet]
        order_by_cols: ['["day", false]', '["in_title", false]']
        row_limit: 100

  - - name: Tone of the articles about the watchlists' subjects
      table: watchlist_days
      params: {<<: *by_day, viz_type: echarts_timeseries_bar, metrics: [negative, neutral, positive], stack: Stack}
    - name: Latest negative coverage
      table: mentions
      where: tone = 'negative'
      params:
        <<: *list
        all_columns: [day, watchlist, headline, evidence]
        order_by_cols: ['["day", false]']
        row_limit: 100

  - - name: Articles by province
      table: article_places
      where: province is not null
      params:
        <<: &by_place {viz_type: echarts_timeseries_bar, metrics: [articles], x_axis_sort: articles, x_axis_sort_asc: false, order_desc: true, show_legend: false, xAxisLabelRotation: 90, row_limit: 34}
        x_axis: province
    - name: Articles by foreign country
      table: article_places
      where: country <> 'CN'
      params: {<<: *by_place, x_axis: country, row_limit: 20}

  - - name: Articles crawled from each source
      table: source_health
      params:
        viz_type: heatmap_v2
        x_axis: day
        time_grain_sqla: P1D
        x_axis_time_format: "%m-%d"
        groupby: source
        metric: articles
        normalize_across: heatmap
        sort_x_axis: alpha_asc
        linear_color_scheme: superset_seq_1
        left_margin: auto
        bottom_margin: auto
        xscale_interval: -1
        yscale_interval: -1
        value_bounds: [null, null]
        show_values: true
        row_limit: 10000
    - name: Source health
      table: source_health
      params:
        <<: *list
        all_columns: [day, source, status, links_found, rejected, message]
        order_by_cols: ['["day", false]', '["source", true]']
        row_limit: 200

filters:
  - {name: Days}
  - {name: Story, table: story_days, column: story_name}
  - {name: Watchlist, table: watchlist_days, column: watchlist}
