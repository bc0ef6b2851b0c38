"""Reading rows of news from files as people really have them. Files in, text out: nothing here knows the lake."""
