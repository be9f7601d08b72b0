"""What every layer shares: errors, option checks, limits, the pool and kernel compiling."""
