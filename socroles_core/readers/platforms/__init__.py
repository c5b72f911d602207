"""A module for each platform: records in, rows out."""
