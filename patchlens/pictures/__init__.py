"""A solution for people to look at: lettered, coloured and drawn."""
