"""What people's finished games add up to: ratings, records, statistics and league tables."""
