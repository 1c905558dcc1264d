"""Pictures and networks under Pyodide, by way of ui/device/imaging.js."""
