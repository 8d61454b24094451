"""Many positions: streaming, processes, a cluster and results files."""
