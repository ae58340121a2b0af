"""From the bytes of a spreadsheet, a text file or a JSON file to cells and columns."""
