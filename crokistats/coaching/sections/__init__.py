"""One file for each section of the report. Each has `section(brief)`, and is listed in `report.SECTIONS`."""
