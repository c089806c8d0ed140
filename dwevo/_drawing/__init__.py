"""Drawing with matplotlib. It is given plain numbers, and knows nothing about dice."""

from dwevo._support.extras import install_advice

# Python runs this before any module here, so each of them imports matplotlib in the ordinary way.
with install_advice():
    import matplotlib  # noqa: F401
