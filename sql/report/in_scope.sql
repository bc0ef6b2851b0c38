-- The stories of a period that are world news, or domestic, by most of their articles. A tie counts as world.
select story_id
from articles
where day between $first and $last
group by story_id
having 2 * count(*) filter (scope = $scope) + ($scope = 'world')::int > count(scope) and count(scope) > 0
