"""The methods, as functions of texts and arrays. They know nothing of homes or of the lake."""
