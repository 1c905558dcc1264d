"""Builds the app that runs on the device, as static files. The browser's side is in ui/device/."""
