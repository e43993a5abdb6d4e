"""What an editor of adventures needs, in any front end: its forms, and a survey of a draft."""
