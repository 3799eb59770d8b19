"""Training of the link model. Run `python3 -m links.train` with training/ on the path."""
