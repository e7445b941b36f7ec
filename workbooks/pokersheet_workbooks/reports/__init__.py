"""The player's report and the coach's roster: their templates, and what fills them."""
