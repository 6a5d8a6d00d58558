"""Cross-lingual news timelines, offline. The Python API is `tlsdesk.workspace`."""

__version__ = "0.3.0"
