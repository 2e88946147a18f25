"""The neural resolver: a pretrained encoder reads the text once, and small heads find mentions, speech and links.

    reading -> network (encoder, heads) -> selection -> candidates -> scores -> clustering -> linking

Resolving needs ONNX Runtime and NumPy. Only the package `learning` needs PyTorch.
"""
