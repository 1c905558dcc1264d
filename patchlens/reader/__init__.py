"""From a picture to results. `search` chooses among readings by the costs in `priors`; `entry` is the way in."""
