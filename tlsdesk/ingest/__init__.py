"""Bring articles in from files."""
