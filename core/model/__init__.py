"""The frozen records of an encounter, and the words, names and times that they are made of."""
