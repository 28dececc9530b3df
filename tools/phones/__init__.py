"""Stand-ins for phones, which the tests, the tour and the benchmark share."""
