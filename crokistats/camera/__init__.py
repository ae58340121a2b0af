"""Photos and film, to positions, tracks and shots. It needs the extra `camera`."""
