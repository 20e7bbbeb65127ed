"""Nearest-neighbour search, exact and approximate (ANN), written to be read.

Vectors are the rows of an array, and a vector's id is its row number. Distances are squared
Euclidean; for cosine similarity, `normalise` the vectors and the queries first.
"""

from lib.ann.clustering import kmeans
from lib.ann.distances import normalise, squared_distances
from lib.ann.exact import exact_search
from lib.ann.ivf import IVFIndex
from lib.ann.neighbours import Neighbours
from lib.ann.recall import ann_recall

__all__ = [
    "IVFIndex",
    "Neighbours",
    "ann_recall",
    "exact_search",
    "kmeans",
    "normalise",
    "squared_distances",
]
