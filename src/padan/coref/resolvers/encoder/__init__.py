"""The resolvers `compact` and `neural`: an encoder reads the text once, and heads find mentions, speech and links.

    reading -> network (encoder, heads) -> selection -> candidates -> scores -> clustering -> linking

Resolving needs ONNX Runtime and NumPy. Only the package `learning` needs PyTorch.
"""
