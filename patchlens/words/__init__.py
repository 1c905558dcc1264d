"""Every sentence that Patchlens says. `en.po` words them, and `messages.py` carries them as data until they show."""
