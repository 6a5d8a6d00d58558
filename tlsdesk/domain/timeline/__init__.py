"""Timelines, and how they are drafted, supported, compared and exported."""
