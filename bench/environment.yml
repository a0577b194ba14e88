name: strata-bench
channels: [conda-forge]
dependencies: [python=3.11, numpy, scipy, pandas, scikit-learn, python-igraph, fastcluster, networkit, graph-tool]
