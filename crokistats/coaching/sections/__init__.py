"""The report's sections. Each is a function of the brief, listed in `report.SECTIONS`."""
