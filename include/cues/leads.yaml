# What bars a sentence from leading a summary.
only sets the scene:
  - '^.{0,30}(?:主持|举行|召开)(?:例行)?(?:记者会|新闻发布会)。$'
