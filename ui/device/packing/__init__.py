"""The part of the build that runs under Pyodide."""
