"""A front: a few linked command-post battles, for one player or two."""
