"""The dashboard: a folder for each page, and one for what several share."""
