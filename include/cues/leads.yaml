# What a line should not open with, however central it is to its story.

# Such a sentence leads no summary.
only sets the scene:
  - '^.{0,30}(?:主持|举行|召开)(?:例行)?(?:记者会|新闻发布会)。$'
# Such a folded title gives way to another that is nearly as good. It exclaims, or names an occasion and not what came of it.
is no headline:
  - titles: exclaims
  - '(?:发表(?:主题|主旨)?(?:演讲|谈话|讲话)|答(?:记者)?问|在.{1,4}(?:举行|召开))$'
