-- Warn of a story that fills half of a busy day. Only the greatest news does; more often stories.threshold is too low.
select day, format('one story holds {} of {} articles', count(*), total) as message
from articles join (select day, count(*) as total from articles group by day) using (day)
group by day, story_id, total
having total >= 200 and count(*) > total / 2
