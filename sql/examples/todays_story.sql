-- Today's story for any story id that was ever published.
-- Such an id is an article's, unless that article was taken down, or proved to be another address of a page.
with old as (select '3fa9c2d41b7e8a05' as id)
select story_id, headline
from stories
where story_id in (
    select story_id from articles join old on article_id = id
    union select story_id from story_aliases join old on alias_id = id
    union select story_id from articles join rejects on same_page_as = articles.article_id join old on rejects.article_id = id
)
