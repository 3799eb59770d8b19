"""Training of the link model. Run it from training/ as `python3 -m links.train`."""
