# What shows whether a text's count of the dead, the injured or takings can be relied on.
is not confirmed:
  - '可能|恐[将有超]|或[将达超致]|预[计测估]|估计|传言|网传|谣言|不实|辟谣'
tells of the past:
  - '曾[造导致经在]|去年|年前|历史上|近.{1,3}年来'
revises:
  - '更正|修正|订正|下[调修]|核减|改[为称]|重复统计|降至'
