"""Things and money: buying, wearing, carrying, using and looting."""
