"""What is played: rules, matches, statistics and leagues."""
