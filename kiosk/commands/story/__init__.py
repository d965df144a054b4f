"""Internal: scenes, people, threads and the journal."""
