"""The stages of the analysis, with one module for each box of the flow."""
