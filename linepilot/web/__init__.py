"""The page that `linepilot serve` shows. docs/web.md describes it."""
