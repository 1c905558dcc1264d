"""Makes the files in samples/."""
