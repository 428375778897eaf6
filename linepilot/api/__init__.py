"""The Python API, which `linepilot` exports. `docs/api.md` shows it in use."""
