"""Reviews of finished games, for every front end."""
