"""Draft a timeline in stages: scope, events, rank, write."""
