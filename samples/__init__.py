"""Our own screenshots and puzzles, and the atlas."""
