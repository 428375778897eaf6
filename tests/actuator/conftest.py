from fixtures.practice.plugin import desktop, plug, xvfb  # noqa: F401
