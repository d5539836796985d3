"""The Play tab: the selected characters' diagram, what they can try, and what others can do to them."""
