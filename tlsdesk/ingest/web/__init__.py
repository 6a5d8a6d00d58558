"""Collection from the web. Beside model downloads, only this package uses the network."""
