-- For a dry run: views that hide the articles and the boards' entries that came after a time.
create or replace temp view articles as from published.articles where published_at <= {now};

create or replace temp view board_entries as from published.board_entries where first_seen <= {now};
