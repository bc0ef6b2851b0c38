site: 星島頭條 (Sing Tao Headline)
group: hongkong
checked_against: a public crawler of November 2025, one of whose two feeds was empty in August 2026. No saved page.
hosts: [www.stheadline.com]
lists:
  - url: https://www.stheadline.com/realtimenews
    items: .news-block .news-detail > a
    title: .title
same_page:
  '(/\d{5,})/[^/]*$': '\1' # The last segment is the title, and changes with it.
layouts:
  - body: .content-body
    published_at: meta[property="article:published_time"]::attr(content)
