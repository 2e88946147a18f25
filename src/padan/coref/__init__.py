"""Indonesian coreference: documents, mentions, resolvers and metrics."""
