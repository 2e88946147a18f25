"""The resolvers that read with a pretrained encoder."""
