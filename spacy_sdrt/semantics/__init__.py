"""From words to meaning: syntax, roles, mentions, pronouns and DRS."""
