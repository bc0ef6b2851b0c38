"""The published tables: their columns, and how their files are made from the lake."""
