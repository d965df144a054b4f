"""Internal: the Oracle, the Spark, action rolls and tables."""
