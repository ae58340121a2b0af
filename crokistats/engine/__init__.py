"""The compiled simulator. Inside it, lengths are in mm, times in seconds and speeds in mm/s."""
