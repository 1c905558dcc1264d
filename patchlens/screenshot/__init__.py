"""From a screenshot to a result: chooses among readings, and says what is in doubt."""
