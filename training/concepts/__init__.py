"""Makes the thesaurus and the cause model."""
