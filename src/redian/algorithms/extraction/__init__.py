"""Understanding one HTML page: bytes in, an article out."""
