"""Draft a timeline: rank the days, gather candidates, choose, translate."""
