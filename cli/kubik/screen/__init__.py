"""The players' screen: a read-only page that follows a campaign's files."""
