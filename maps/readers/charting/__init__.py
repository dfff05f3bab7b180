"""Makes a layout for a map that comes without one: outlines, lanes, labels and plates."""
