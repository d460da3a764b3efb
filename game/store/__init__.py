"""The database: a file for each feature, its reads beside its writes."""
