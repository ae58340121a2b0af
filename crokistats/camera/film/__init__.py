"""From a stream of frames to sightings, then tracks, then shots."""
