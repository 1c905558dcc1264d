"""The `patchlens` command."""
