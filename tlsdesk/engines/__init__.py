"""Translators and sentence encoders behind two small protocols, and the model folder."""
