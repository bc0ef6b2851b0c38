"""What BI tools are given beside the tables."""
