"""From a result to words, figures and tables. Nothing here computes a statistic."""
