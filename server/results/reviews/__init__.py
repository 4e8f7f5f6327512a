"""Reviews of ended matches: asked for by anyone who may read the match, and made once by a worker."""
