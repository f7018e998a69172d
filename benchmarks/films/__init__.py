"""Whole games, filmed as composites and followed by the tracker."""
