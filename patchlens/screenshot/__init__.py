"""From a screenshot to results. `search` chooses among readings by the costs in `priors`; `shot` is the way in."""
