"""What imports added to timelines."""
