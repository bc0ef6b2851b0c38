"""Getting news into the lake, by crawling sites and by importing files."""
