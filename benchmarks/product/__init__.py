"""The whole product: every catalog entry through the library, and every page in Chromium."""
