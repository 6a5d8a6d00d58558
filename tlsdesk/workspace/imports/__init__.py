"""Bring files in, and take an import back."""
