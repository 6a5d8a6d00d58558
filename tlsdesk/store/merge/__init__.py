"""Merge projects: every edit leaves a version, and two projects pool theirs."""
