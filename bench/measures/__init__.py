"""One module for each kind of measurement. Each yields rows of the report."""
