"""The browser's side of the app on the device. `patchlens.site` builds it."""
