"""Internal: a campaign written out to be read. Nothing here opens the vault of seals."""
