"""From Chinese text to weighted terms."""
