ResultRevision = None
