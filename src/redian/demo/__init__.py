"""Invented news sites, served on loopback."""
