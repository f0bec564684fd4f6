"""Whatever only reads a workspace: searches, line-ups and the sizing of encounters."""
