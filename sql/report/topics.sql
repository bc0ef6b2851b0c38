-- The ranks that the page holds: the top of each day and week since a day.
select 'day' as kind, day as period, * exclude (day) from hot_daily where day >= $since and rank <= $top
union all
select 'week', week_start, * exclude (week_start) from hot_weekly where week_start > $since - 7 and rank <= $top
order by kind, period, rank
