"""What only the served page needs: routes, the check of host and origin, turn-taking, and the records."""
